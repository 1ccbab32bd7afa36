# Builds and installs an app in the order of steps that `flutter build linux` has. Debian has no `flutter` command.
#   -DPLUGIN=FOLDER      the plugin's package
#   -DDART=FOLDER        the output of compile.sh
#   -DPOLICIES=VERSION   the CMake version that the app asks for; Flutter's template has 3.13
cmake_minimum_required(VERSION 3.13...${POLICIES})
project(runner LANGUAGES CXX)
set(BINARY_NAME till)
set(CMAKE_INSTALL_RPATH "$ORIGIN/lib")

function(apply_standard_settings target)
  target_compile_options(${target} PRIVATE -Wall -Werror)
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GTK REQUIRED IMPORTED_TARGET gtk+-3.0)
pkg_check_modules(FLUTTER REQUIRED IMPORTED_TARGET flutter_linux)
add_library(flutter INTERFACE)
target_link_libraries(flutter INTERFACE PkgConfig::FLUTTER PkgConfig::GTK)

add_executable(till main.cc)
# Where the manual has the developer set BRIDGED_BUNDLE.
include("${CMAKE_SOURCE_DIR}/settings.cmake" OPTIONAL)
add_subdirectory("${PLUGIN}/linux" plugins/bridged)
target_link_libraries(till PRIVATE bridged_plugin flutter)

# The app names its folder only after the plugins are added, and empties it at each install.
set(CMAKE_INSTALL_PREFIX "${PROJECT_BINARY_DIR}/bundle" CACHE PATH "The app's folder" FORCE)
install(CODE "file(REMOVE_RECURSE [[${CMAKE_INSTALL_PREFIX}]])")
install(TARGETS till DESTINATION .)
install(FILES $<TARGET_FILE:bridged_plugin> ${bridged_bundled_libraries} "${DART}/lib/libapp.so" DESTINATION lib)
install(DIRECTORY "${DART}/data" DESTINATION .)
