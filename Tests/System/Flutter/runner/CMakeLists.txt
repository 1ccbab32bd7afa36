# Gives the plugin what a Flutter app's build does: a C++ project, the targets `flutter` and
# PkgConfig::GTK, apply_standard_settings, and a path through a symbolic link.
cmake_minimum_required(VERSION 3.14)
project(runner LANGUAGES CXX)

add_compile_options(-g -O1 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
function(apply_standard_settings target)
  target_compile_features(${target} PUBLIC cxx_std_14)
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(GTK REQUIRED IMPORTED_TARGET gtk+-3.0)
pkg_check_modules(FLUTTER REQUIRED IMPORTED_TARGET flutter_linux)
add_library(flutter INTERFACE)
target_link_libraries(flutter INTERFACE PkgConfig::FLUTTER PkgConfig::GTK)

set(links "${CMAKE_BINARY_DIR}/.plugin_symlinks")
file(MAKE_DIRECTORY "${links}")
file(CREATE_LINK "${PACKAGE}" "${links}/bridged" SYMBOLIC)
add_subdirectory("${links}/bridged/linux" plugins/bridged)

enable_language(C)
add_executable(runner runner.c)
target_link_libraries(runner PRIVATE bridged_plugin flutter)
add_executable(probe probe.c)
target_link_libraries(probe PRIVATE bridged_client)
