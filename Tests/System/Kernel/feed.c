// Writes one frame to a v4l2loopback node again and again, and prints ">" for each, as v4l2-ctl does.
//   feed DEVICE FOURCC WIDTH HEIGHT FILE
#include <err.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FRAME_INTERVAL_US = 100000, MAX_FRAME_BYTES = 8 << 20 };

int main(int count, char **words) {
  if (count != 6 || strlen(words[2]) != 4) errx(2, "usage: feed DEVICE FOURCC WIDTH HEIGHT FILE");
  static char frame[MAX_FRAME_BYTES];
  ssize_t length = read(open(words[5], O_RDONLY), frame, sizeof frame);
  if (length <= 0) err(1, "read %s", words[5]);

  struct v4l2_format format = {.type = V4L2_BUF_TYPE_VIDEO_OUTPUT};
  format.fmt.pix.pixelformat = v4l2_fourcc(words[2][0], words[2][1], words[2][2], words[2][3]);
  format.fmt.pix.width = atoi(words[3]);
  format.fmt.pix.height = atoi(words[4]);
  format.fmt.pix.field = V4L2_FIELD_NONE;
  int device = open(words[1], O_RDWR);
  if (device < 0 || ioctl(device, VIDIOC_S_FMT, &format) < 0) err(1, "set the format of %s", words[1]);

  while (write(device, frame, length) == length && write(STDOUT_FILENO, ">", 1) == 1) {
    usleep(FRAME_INTERVAL_US);
  }
  err(1, "write a frame");
}
