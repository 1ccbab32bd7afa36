# The client needs only the C library, so any embedder can add this folder by itself.
cmake_minimum_required(VERSION 3.10)
project(bridged_client LANGUAGES C)

find_package(Threads REQUIRED)

add_library(bridged_client STATIC
  actions.c bytes.c calls.c child.c client.c codec.c connection.c controls.c frame_tap.c framing.c greeting.c
  launcher.c link.c messages.c options.c pixel_formats.c preview.c reader.c recording.c scanning.c session.c
  video_file.c)
# Unoptimised, as in an app's debug build, these loops would hold up every frame.
set_source_files_properties(pixel_formats.c PROPERTIES COMPILE_FLAGS -O3)
set_target_properties(bridged_client PROPERTIES
  C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(bridged_client PRIVATE _GNU_SOURCE)
target_include_directories(bridged_client PUBLIC include PRIVATE ../ring/include)
target_link_libraries(bridged_client PRIVATE Threads::Threads)
