cmake_minimum_required(VERSION 3.10)
project(bridged LANGUAGES C CXX)

add_subdirectory(client)

# GTK itself depends on it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(XKBCOMMON REQUIRED IMPORTED_TARGET xkbcommon)

# Flutter's generated build files expect this target name.
add_library(bridged_plugin SHARED
  beep.c bridged_plugin.c key_gate.c plugin_calls.c preview_texture.c quiet_exit.cc settings.c)
apply_standard_settings(bridged_plugin)
set_target_properties(bridged_plugin PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
target_include_directories(bridged_plugin PUBLIC include)
target_link_libraries(bridged_plugin PRIVATE bridged_client flutter PkgConfig::GTK PkgConfig::XKBCOMMON ${CMAKE_DL_LIBS} m)

include(bundle/add_to_app.cmake)
set(bridged_bundled_libraries "" PARENT_SCOPE)
