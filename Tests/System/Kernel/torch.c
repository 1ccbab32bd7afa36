// A kernel module for the guest. It gives another driver's camera a torch, since none in Debian's kernel
// both streams and has one without hardware. The control stays until that driver is unloaded.
//
// As sensor.c is, this file is under MIT or GPL-2.0, as you choose, as well as the project's licence.
#include <linux/fs.h>
#include <linux/module.h>
#include <media/v4l2-ctrls.h>
#include <media/v4l2-dev.h>

static char *node = "/dev/video0";
module_param(node, charp, 0);

static int __init load(void) {
  struct v4l2_ctrl_handler *controls;
  struct file *file = filp_open(node, O_RDWR, 0);
  if (IS_ERR(file)) return PTR_ERR(file);
  controls = video_devdata(file)->ctrl_handler;
  v4l2_ctrl_new_std_menu(controls, NULL, V4L2_CID_FLASH_LED_MODE, V4L2_FLASH_LED_MODE_TORCH, 0,
                         V4L2_FLASH_LED_MODE_NONE);
  filp_close(file, NULL);
  return controls->error;
}

static void __exit unload(void) {}

module_init(load);
module_exit(unload);
MODULE_LICENSE("Dual MIT/GPL");
