#include "picture.h"

#include <stdlib.h>

// High enough that the codes in the picture can be read again.
#define JPEG_QUALITY "90"

static void free_frame(gpointer frame) {
  free(((BridgedFrame *)frame)->rgba);
  g_free(frame);
}

// Some of gdk-pixbuf's JPEG writers refuse a picture that has an alpha channel.
static void drop_alpha(BridgedFrame *frame) {
  uint8_t *rgb = frame->rgba;
  for (const uint8_t *rgba = rgb, *end = rgba + bridged_frame_bytes(frame); rgba < end; rgba += 4) {
    for (int channel = 0; channel < 3; channel++) *rgb++ = rgba[channel];
  }
}

static void encode(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                   GCancellable *cancellable G_GNUC_UNUSED) {
  BridgedFrame *frame = data;
  drop_alpha(frame);
  g_autoptr(GdkPixbuf) pixels =
      gdk_pixbuf_new_from_data(frame->rgba, GDK_COLORSPACE_RGB, FALSE, 8, (int)frame->width,
                               (int)frame->height, (int)frame->width * 3, NULL, NULL);
  gchar *jpeg;
  gsize size;
  GError *error = NULL;
  if (gdk_pixbuf_save_to_buffer(pixels, &jpeg, &size, "jpeg", &error, "quality", JPEG_QUALITY, NULL)) {
    g_task_return_pointer(task, g_bytes_new_take(jpeg, size), (GDestroyNotify)g_bytes_unref);
  } else {
    g_task_return_error(task, error);
  }
}

static void answer(GObject *call, GAsyncResult *task, gpointer unused G_GNUC_UNUSED) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) jpeg = g_task_propagate_pointer(G_TASK(task), &error);
  if (!jpeg) {
    g_autofree gchar *message = g_strdup_printf("gdk-pixbuf cannot write a JPEG: %s", error->message);
    fl_method_call_respond_error((FlMethodCall *)call, "bad_image", message, NULL, NULL);
    return;
  }
  const BridgedFrame *frame = g_task_get_task_data(G_TASK(task));
  FlValue *picture = fl_value_new_map();
  fl_value_set_string_take(picture, "bytes", fl_value_new_uint8_list_from_bytes(jpeg));
  fl_value_set_string_take(picture, "width", fl_value_new_int(frame->width));
  fl_value_set_string_take(picture, "height", fl_value_new_int(frame->height));
  fl_value_set_string_take(picture, "frame", fl_value_new_int((int64_t)frame->number));
  fl_method_call_respond_success((FlMethodCall *)call, picture, NULL);
  fl_value_unref(picture);
}

void bridged_answer_with_picture(FlMethodCall *call, BridgedFrame frame) {
  BridgedFrame *data = g_new(BridgedFrame, 1);
  *data = frame;
  g_autoptr(GTask) task = g_task_new(call, NULL, answer, NULL);
  g_task_set_task_data(task, data, free_frame);
  g_task_run_in_thread(task, encode);
}
