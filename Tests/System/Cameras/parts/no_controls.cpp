// Preloaded, this leaves libcamera's cameras with a list of controls that was never filled in, as on an
// i.MX 8, or with the `simple` pipeline and no software ISP.
#include <libcamera/camera.h>

const libcamera::ControlInfoMap &libcamera::Camera::controls() const {
  static const ControlInfoMap none;
  return none;
}
