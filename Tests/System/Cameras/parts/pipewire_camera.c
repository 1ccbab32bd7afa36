// A PipeWire camera that shows one frame 30 times a second.
//   pipewire_camera NAME yuy2|mjpeg WIDTH HEIGHT FILE
// $PIPEWIRE_PROPS adds properties to its node. With $SILENT_MODE it also offers twice the size, and then
// sends nothing.
#include <pipewire/pipewire.h>
#include <spa/param/video/format-utils.h>

static struct pw_main_loop *loop;
static struct pw_stream *stream;
static uint8_t frame[1 << 23];
static int size, stride;

// Real cameras send a JPEG in a buffer that is as large as a raw frame.
static int buffer_size;
static struct spa_rectangle shape;
static bool is_silent;

static void on_tick(void *data, uint64_t count) {
  if (is_silent) return;
  if (pw_stream_get_state(stream, NULL) == PW_STREAM_STATE_STREAMING) pw_stream_trigger_process(stream);
}

static void on_process(void *data) {
  struct pw_buffer *buffer = pw_stream_dequeue_buffer(stream);
  if (!buffer) return;
  struct spa_data *plane = buffer->buffer->datas;
  memcpy(plane->data, frame, size);
  *plane->chunk = (struct spa_chunk){.size = buffer_size, .stride = stride};
  pw_stream_queue_buffer(stream, buffer);
}

static void on_param(void *data, uint32_t id, const struct spa_pod *param) {
  if (!param || id != SPA_PARAM_Format) return;
  struct spa_video_info_raw chosen = {0};
  spa_format_video_raw_parse(param, &chosen);
  is_silent = chosen.size.width > shape.width;
  struct spa_pod_builder pod = SPA_POD_BUILDER_INIT((uint8_t[256]){0}, 256);
  const struct spa_pod *buffers = spa_pod_builder_add_object(
      &pod, SPA_TYPE_OBJECT_ParamBuffers, SPA_PARAM_Buffers, SPA_PARAM_BUFFERS_buffers, SPA_POD_Int(4),
      SPA_PARAM_BUFFERS_blocks, SPA_POD_Int(1), SPA_PARAM_BUFFERS_size, SPA_POD_Int(buffer_size),
      SPA_PARAM_BUFFERS_stride, SPA_POD_Int(stride));
  pw_stream_update_params(stream, &buffers, 1);
}

int main(int argc, char **argv) {
  FILE *file = argc == 6 ? fopen(argv[5], "rb") : NULL;
  if (!file) return 2;
  bool is_raw = !strcmp(argv[2], "yuy2");
  shape = (struct spa_rectangle){atoi(argv[3]), atoi(argv[4])};
  size = fread(frame, 1, sizeof frame, file);
  buffer_size = 2 * shape.width * shape.height;
  stride = is_raw ? 2 * shape.width : 0;

  pw_init(NULL, NULL);
  loop = pw_main_loop_new(NULL);
  struct pw_loop *events = pw_main_loop_get_loop(loop);
  static const struct pw_stream_events handlers = {PW_VERSION_STREAM_EVENTS, .process = on_process,
                                                   .param_changed = on_param};
  stream = pw_stream_new_simple(events, argv[1],
                                pw_properties_new(PW_KEY_MEDIA_CLASS, "Video/Source", PW_KEY_MEDIA_ROLE,
                                                  "Camera", PW_KEY_NODE_NAME, argv[1], NULL),
                                &handlers, NULL);
  struct spa_pod_builder pod = SPA_POD_BUILDER_INIT((uint8_t[512]){0}, 512);
  struct spa_video_info_raw raw = {.format = SPA_VIDEO_FORMAT_YUY2, .size = shape, .framerate = {30, 1}};
  struct spa_video_info_mjpg mjpeg = {.size = shape, .framerate = {30, 1}};
  const struct spa_pod *formats[2];
  formats[0] = is_raw ? spa_format_video_raw_build(&pod, SPA_PARAM_EnumFormat, &raw)
                      : spa_format_video_mjpg_build(&pod, SPA_PARAM_EnumFormat, &mjpeg);
  raw.size = SPA_RECTANGLE(2 * shape.width, 2 * shape.height);
  formats[1] = spa_format_video_raw_build(&pod, SPA_PARAM_EnumFormat, &raw);
  if (pw_stream_connect(stream, PW_DIRECTION_OUTPUT, PW_ID_ANY,
                        PW_STREAM_FLAG_DRIVER | PW_STREAM_FLAG_MAP_BUFFERS, formats,
                        getenv("SILENT_MODE") ? 2 : 1) < 0)
    return 1;
  struct timespec period = {0, 33333333};
  pw_loop_update_timer(events, pw_loop_add_timer(events, on_tick, NULL), &period, &period, false);
  return pw_main_loop_run(loop);
}
