// libcamera's virtual cameras have no controls. Preloaded, this gives them a lens and a shutter, and
// appends to the file $LENS_LOG a line for each control that a request carries: "REQUEST NAME VALUE".
#include <dlfcn.h>
#include <libcamera/camera.h>
#include <libcamera/control_ids.h>

#include <cstdlib>
#include <fstream>

namespace libcamera {

const ControlInfoMap &Camera::controls() const {
  static const ControlInfoMap offered(
      {
          {&controls::AfMode, ControlInfo(0, 2, 0)},
          {&controls::LensPosition, ControlInfo(0.0f, 15.0f, 1.0f)},
          {&controls::ExposureTimeMode, ControlInfo(0, 1, 0)},
          {&controls::ExposureTime, ControlInfo(1, 66666, 20000)},
      },
      controls::controls);
  return offered;
}

int Camera::queueRequest(Request *request) {
  static int number = 0;
  number++;
  std::ofstream log(std::getenv("LENS_LOG"), std::ios::app);
  for (const auto &[id, value] : request->controls())
    log << number << ' ' << controls::controls.at(id)->name() << ' ' << value.toString() << std::endl;
  using Queue = int (*)(Camera *, Request *);
  static const auto real =
      reinterpret_cast<Queue>(dlsym(RTLD_NEXT, "_ZN9libcamera6Camera12queueRequestEPNS_7RequestE"));
  return real(this, request);
}

}  // namespace libcamera
