# Gets a bundle for an app that names none. Sets `result` to the archive, or to nothing if the app is to rely on
# an installed daemon. Where no daemon can be had, it fails the build.
function(find_bridged_bundle result machine host here)
  # A published package has its archives inside.
  file(GLOB archive "${here}/daemon/bridged-*-${machine}.tar.gz")
  # A git or path dependency lies in a checkout, with the daemon's source.
  get_filename_component(builder "${here}/../../../../packaging/bundle-from-source.sh" ABSOLUTE)

  if(archive)
  elseif(NOT EXISTS "${builder}")
    set(cause "This copy of the bridged package holds no daemon for ${machine}, and no source to build one from.")
  elseif(NOT machine STREQUAL host)
    set(cause "The daemon is built only for this machine's ${host}, and the app is for ${machine}.")
  else()
    execute_process(COMMAND "${builder}" --check RESULT_VARIABLE failed ERROR_VARIABLE cause)
    if(NOT failed)
      # Its progress and its errors go straight to the developer.
      execute_process(COMMAND "${builder}" OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
      set(cause "The daemon could not be built, for the reason above.")
    endif()
  endif()
  set(${result} "${archive}" PARENT_SCOPE)
  if(archive)
    return()
  endif()

  string(STRIP "${cause}" cause)
  find_program(installed bridged PATHS ENV PATH NO_DEFAULT_PATH)
  if(installed AND machine STREQUAL host)
    message(WARNING "The app holds no bridged daemon, so it runs only where one is installed, as ${installed} is. "
      "Set BRIDGED_BUNDLE=none if that is what you want.\n${cause}")
    return()
  endif()
  message(FATAL_ERROR "The app needs the bridged daemon, and none can be had.\n${cause}\nDo one of these:\n"
    "  - Depend on bridged by its git URL, and build on Debian or Ubuntu with Swift.\n"
    "  - Set BRIDGED_BUNDLE to a bridged-VERSION-${machine}.tar.gz. `make bundle` in bridged's source makes one.\n"
    "  - Set BRIDGED_BUNDLE=none, and install bridged wherever the app is to run.")
endfunction()
