# The client needs only the C library, so any embedder can add this folder by itself.
cmake_minimum_required(VERSION 3.10)
project(bridged_client LANGUAGES C)

find_package(Threads REQUIRED)

add_library(bridged_client STATIC
  actions.c bytes.c calls.c child.c client.c codec.c connection.c controls.c framing.c greeting.c launcher.c
  link.c messages.c options.c preview.c session.c)
set_target_properties(bridged_client PROPERTIES
  C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(bridged_client PRIVATE _GNU_SOURCE)
target_include_directories(bridged_client PUBLIC include PRIVATE ../ring/include)
target_link_libraries(bridged_client PRIVATE Threads::Threads)
