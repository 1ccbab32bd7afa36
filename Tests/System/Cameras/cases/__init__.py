"""Cameras that come through GStreamer, each with its real parts."""

from . import (
    cut_video_cases,
    installation_cases,
    libcamera_cases,
    media_cases,
    old_libcamera_cases,
    password_cases,
    pipewire_cases,
)

ALL = {
    name.removeprefix("test_"): case
    for module in (
        installation_cases,
        media_cases,
        cut_video_cases,
        password_cases,
        pipewire_cases,
        libcamera_cases,
        old_libcamera_cases,
    )
    for name, case in vars(module).items()
    if name.startswith("test_")
}
