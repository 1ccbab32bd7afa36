// A GStreamer plugin that stands in for libcamera's, for versions and cameras that cannot be had here.
// Its one camera is described by the environment:
//   CAMERA_CAPS    what it offers
//   CAMERA_PLANES  files, parted by colons. As before 0.5.1, each is one memory of a frame, with no meta
//   CAMERA_WIDTH   the frame's width. At any other it aborts, as the software ISP does on an IPU7
//   CAMERA_LENS    if set, it has the `auto-focus-mode` of 0.1 to 0.3. If not empty, the camera has
//                  autofocus, and each start appends its mode to the file that this names
#include <gst/base/gstpushsrc.h>
#include <stdio.h>
#include <stdlib.h>

enum { CAMERA_NAME = 1, FOCUS_MODE };
enum { FRAME_MICROSECONDS = 33000 };

static const GEnumValue focus_modes[] = {{0, "AfModeManual", "manual-focus"},
                                         {1, "AfModeAuto", "automatic-auto-focus"},
                                         {2, "AfModeContinuous", "continuous-auto-focus"},
                                         {0}};

static GstCaps *offered_caps(void) { return gst_caps_from_string(getenv("CAMERA_CAPS")); }

typedef struct {
  GstPushSrc parent;
  int focus_mode;
} Source;
typedef GstPushSrcClass SourceClass;
G_DEFINE_TYPE(Source, source, GST_TYPE_PUSH_SRC)

static void set_property(GObject *self, guint id, const GValue *value, GParamSpec *specification) {
  if (id == FOCUS_MODE) ((Source *)self)->focus_mode = g_value_get_enum(value);
}

static void apply_focus(Source *self) {
  const char *lens = getenv("CAMERA_LENS");
  if (lens && *lens) {
    FILE *log = fopen(lens, "a");
    fprintf(log, "%s\n", focus_modes[self->focus_mode].value_name);
    fclose(log);
  } else if (self->focus_mode != 0) {
    GST_ELEMENT_ERROR(self, RESOURCE, SETTINGS, ("This camera cannot focus"), (NULL));
  }
}

static gboolean start_stream(GstBaseSrc *self, GstCaps *caps) {
  int width = 0;
  gst_structure_get_int(gst_caps_get_structure(caps, 0), "width", &width);
  if (width != atoi(getenv("CAMERA_WIDTH"))) abort();
  apply_focus((Source *)self);
  return TRUE;
}

static GstFlowReturn create_frame(GstPushSrc *self, GstBuffer **frame) {
  g_usleep(FRAME_MICROSECONDS);
  *frame = gst_buffer_new();
  g_auto(GStrv) paths = g_strsplit(getenv("CAMERA_PLANES"), ":", -1);
  for (char **path = paths; *path; path++) {
    char *bytes;
    gsize size;
    if (!g_file_get_contents(*path, &bytes, &size, NULL)) return GST_FLOW_ERROR;
    gst_buffer_append_memory(*frame, gst_memory_new_wrapped(0, bytes, size, 0, size, bytes, g_free));
  }
  return GST_FLOW_OK;
}

static void source_init(Source *self) { gst_base_src_set_live(GST_BASE_SRC(self), TRUE); }

static void source_class_init(SourceClass *class) {
  GObjectClass *object = G_OBJECT_CLASS(class);
  object->set_property = set_property;
  g_object_class_install_property(object, CAMERA_NAME,
                                  g_param_spec_string("camera-name", NULL, NULL, NULL, G_PARAM_WRITABLE));
  if (getenv("CAMERA_LENS")) {
    GType type = g_enum_register_static("FocusMode", focus_modes);
    g_object_class_install_property(
        object, FOCUS_MODE, g_param_spec_enum("auto-focus-mode", NULL, NULL, type, 0, G_PARAM_WRITABLE));
  }
  GstElementClass *element = GST_ELEMENT_CLASS(class);
  gst_element_class_set_static_metadata(element, "Camera", "Source/Video", "A stand-in", "bridged");
  gst_element_class_add_pad_template(
      element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, offered_caps()));
  GST_BASE_SRC_CLASS(class)->set_caps = start_stream;
  class->create = create_frame;
}

typedef GstDevice Camera;
typedef GstDeviceClass CameraClass;
G_DEFINE_TYPE(Camera, camera, GST_TYPE_DEVICE)
static void camera_init(Camera *self) {}
static void camera_class_init(CameraClass *class) {}

typedef GstDeviceProvider Provider;
typedef GstDeviceProviderClass ProviderClass;
G_DEFINE_TYPE(Provider, provider, GST_TYPE_DEVICE_PROVIDER)

static GList *list_cameras(Provider *self) {
  return g_list_append(NULL, g_object_new(camera_get_type(), "display-name", "/base/sensor@1a", "caps",
                                          offered_caps(), "device-class", "Source/Video", NULL));
}

static void provider_init(Provider *self) {}

static void provider_class_init(ProviderClass *class) {
  gst_device_provider_class_set_static_metadata(class, "Cameras", "Source/Video", "A stand-in", "bridged");
  class->probe = list_cameras;
}

static gboolean load(GstPlugin *plugin) {
  return gst_element_register(plugin, "libcamerasrc", GST_RANK_PRIMARY, source_get_type()) &&
         gst_device_provider_register(plugin, "libcameraprovider", GST_RANK_PRIMARY, provider_get_type());
}

#define PACKAGE "bridged"
GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, libcamera, "A stand-in", load, "0", "unknown",
                  PACKAGE, "bridged")
