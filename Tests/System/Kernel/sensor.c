// A kernel module for the guest. Its node is like a phone's or a Raspberry Pi's: it faces backwards, has a
// torch, belongs to a media-controller pipeline and cannot stream alone. No driver in Debian's kernel has
// any of that without hardware.
//
// The kernel lets only GPL-compatible modules use V4L2, so this file is under MIT or GPL-2.0, as you
// choose, as well as the project's licence. No part of it is in what is installed.
#include <linux/delay.h>
#include <linux/module.h>
#include <media/v4l2-ctrls.h>
#include <media/v4l2-device.h>
#include <media/v4l2-ioctl.h>

static struct v4l2_device parent = {.name = "sensor"};
static struct v4l2_ctrl_handler controls;

// With these it stands in for the many nodes of an Intel image processor.
static int count = 1;
module_param(count, int, 0);
static char *driver = "sensor", *label = "sensor";
module_param(driver, charp, 0);
module_param(label, charp, 0);
static bool media_controller = true;
module_param(media_controller, bool, 0);

// While this is set, opening the node hangs and no signal ends that, as with a stuck driver.
static bool hang;
module_param(hang, bool, 0644);

static int open_node(struct file *file) {
  while (READ_ONCE(hang)) msleep(50);
  return v4l2_fh_open(file);
}

static int describe(struct file *file, void *handle, struct v4l2_capability *capability) {
  strscpy(capability->driver, driver, sizeof capability->driver);
  strscpy(capability->card, "Raw sensor", sizeof capability->card);
  return 0;
}

static const struct v4l2_ioctl_ops requests = {.vidioc_querycap = describe};

static const struct v4l2_file_operations operations = {
    .owner = THIS_MODULE, .open = open_node, .release = v4l2_fh_release, .unlocked_ioctl = video_ioctl2};

static struct video_device nodes[32];

static const struct video_device blank_node = {
    .v4l2_dev = &parent,
    .fops = &operations,
    .ioctl_ops = &requests,
    .ctrl_handler = &controls,
    .release = video_device_release_empty,
    .device_caps = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING,
};

static int __init load(void) {
  int failure = v4l2_device_register(NULL, &parent);
  if (failure) return failure;
  v4l2_ctrl_handler_init(&controls, 2);
  v4l2_ctrl_new_std_menu(&controls, NULL, V4L2_CID_FLASH_LED_MODE, V4L2_FLASH_LED_MODE_TORCH, 0,
                         V4L2_FLASH_LED_MODE_NONE);
  v4l2_ctrl_new_std_menu(&controls, NULL, V4L2_CID_CAMERA_ORIENTATION, V4L2_CAMERA_ORIENTATION_EXTERNAL, 0,
                         V4L2_CAMERA_ORIENTATION_BACK);
  failure = count > ARRAY_SIZE(nodes) ? -EINVAL : controls.error;
  for (int index = 0; index < count && !failure; index++) {
    nodes[index] = blank_node;
    snprintf(nodes[index].name, sizeof nodes[index].name, "%s %d", label, index);
    if (media_controller) nodes[index].device_caps |= V4L2_CAP_IO_MC;
    failure = video_register_device(&nodes[index], VFL_TYPE_VIDEO, -1);
  }
  return failure;
}

static void __exit unload(void) {
  for (int index = 0; index < count; index++) video_unregister_device(&nodes[index]);
  v4l2_ctrl_handler_free(&controls);
  v4l2_device_unregister(&parent);
}

module_init(load);
module_exit(unload);
// The kernel lends V4L2's calls only to modules that carry such a tag.
MODULE_LICENSE("Dual MIT/GPL");
