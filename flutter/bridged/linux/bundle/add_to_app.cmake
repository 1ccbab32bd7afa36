# Puts the daemon's bundle into the app's own. The CMake or environment variable BRIDGED_BUNDLE may name one, or be
# `none`. Otherwise find_bundle.cmake gets one.

if(NOT BRIDGED_BUNDLE)
  set(BRIDGED_BUNDLE "$ENV{BRIDGED_BUNDLE}")
endif()
if(BRIDGED_BUNDLE STREQUAL "none")
  return()
endif()

set(bundle "")
if(BRIDGED_BUNDLE)
  # Flutter runs CMake on the app's `linux` folder, but the developer runs Flutter one level up.
  get_filename_component(bundle "${BRIDGED_BUNDLE}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}/..")
endif()

if(FLUTTER_TARGET_PLATFORM STREQUAL "linux-x64")
  set(machine x86_64)
elseif(FLUTTER_TARGET_PLATFORM STREQUAL "linux-arm64")
  set(machine aarch64)
elseif(FLUTTER_TARGET_PLATFORM)
  set(machine "${FLUTTER_TARGET_PLATFORM}")
else()
  set(machine "${CMAKE_SYSTEM_PROCESSOR}")
endif()

# Flutter reaches the plugin through a symbolic link.
get_filename_component(here "${CMAKE_CURRENT_LIST_DIR}" REALPATH)

# The bundle is not even looked at until the install step. An error now would leave /usr/local in CMake's cache as
# the place to install the app.
set(script "${CMAKE_CURRENT_BINARY_DIR}/install_bundle.cmake")
configure_file("${CMAKE_CURRENT_LIST_DIR}/install.cmake.in" "${script}" @ONLY)

# The app's first install rule empties its folder, so ours must run after the app's. A subdirectory's rules do so
# by themselves only while the app asks for less than CMake 3.14.
if(CMAKE_VERSION VERSION_LESS 3.19)
  install(SCRIPT "${script}" COMPONENT Runtime)
else()
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
    CALL install SCRIPT [==[${script}]==] COMPONENT Runtime)")
endif()
