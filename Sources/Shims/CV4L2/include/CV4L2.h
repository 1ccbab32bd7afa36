// V4L2's request, format and control macros, and libv4l2's variadic calls, in forms that Swift imports.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/time.h>
#include <time.h>
// The kernel's header needs the time types above.
#include <linux/videodev2.h>

#define CV4L2_REQUEST(name) static const unsigned long CV4L2_##name = VIDIOC_##name
CV4L2_REQUEST(QUERYCAP);
CV4L2_REQUEST(ENUM_FMT);
CV4L2_REQUEST(ENUM_FRAMESIZES);
CV4L2_REQUEST(ENUM_FRAMEINTERVALS);
CV4L2_REQUEST(G_FMT);
CV4L2_REQUEST(S_FMT);
CV4L2_REQUEST(TRY_FMT);
CV4L2_REQUEST(S_PARM);
CV4L2_REQUEST(REQBUFS);
CV4L2_REQUEST(QUERYBUF);
CV4L2_REQUEST(QBUF);
CV4L2_REQUEST(DQBUF);
CV4L2_REQUEST(STREAMON);
CV4L2_REQUEST(STREAMOFF);
CV4L2_REQUEST(QUERY_EXT_CTRL);
CV4L2_REQUEST(QUERYMENU);
CV4L2_REQUEST(G_EXT_CTRLS);
CV4L2_REQUEST(S_EXT_CTRLS);

#define CV4L2_FORMAT(name) static const uint32_t CV4L2_##name = V4L2_PIX_FMT_##name
CV4L2_FORMAT(YUYV);
CV4L2_FORMAT(UYVY);
CV4L2_FORMAT(NV12);
CV4L2_FORMAT(NV12M);
CV4L2_FORMAT(YUV420);
CV4L2_FORMAT(YUV420M);
CV4L2_FORMAT(GREY);
CV4L2_FORMAT(RGB24);
CV4L2_FORMAT(BGR24);
CV4L2_FORMAT(MJPEG);
CV4L2_FORMAT(JPEG);

#define CV4L2_CONTROL(name) static const uint32_t CV4L2_##name = V4L2_CID_##name
CV4L2_CONTROL(FOCUS_ABSOLUTE);
CV4L2_CONTROL(FOCUS_AUTO);
CV4L2_CONTROL(EXPOSURE_ABSOLUTE);
CV4L2_CONTROL(EXPOSURE);
CV4L2_CONTROL(EXPOSURE_AUTO);
CV4L2_CONTROL(WHITE_BALANCE_TEMPERATURE);
CV4L2_CONTROL(AUTO_WHITE_BALANCE);
CV4L2_CONTROL(GAIN);
CV4L2_CONTROL(AUTOGAIN);
CV4L2_CONTROL(ZOOM_ABSOLUTE);
CV4L2_CONTROL(PAN_ABSOLUTE);
CV4L2_CONTROL(TILT_ABSOLUTE);
CV4L2_CONTROL(FLASH_LED_MODE);
CV4L2_CONTROL(BRIGHTNESS);
CV4L2_CONTROL(CONTRAST);
CV4L2_CONTROL(SATURATION);
CV4L2_CONTROL(HUE);
CV4L2_CONTROL(GAMMA);
CV4L2_CONTROL(SHARPNESS);
CV4L2_CONTROL(CAMERA_ORIENTATION);

// Hands a duplicate of `fd` to libv4l2 and returns it. With `convert`, it offers RGB24 for any format.
int cv4l2_adopt(int fd, int convert);
// libv4l2 passes these on to the kernel for a descriptor that it has not adopted.
int cv4l2_close(int fd);
int cv4l2_ioctl(int fd, unsigned long request, void *argument);
void *cv4l2_map(int fd, size_t length, int64_t offset);  // NULL on failure
int cv4l2_unmap(void *start, size_t length);
