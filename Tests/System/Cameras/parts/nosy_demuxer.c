// A GStreamer plugin whose demuxer is the first choice for WebM, and acts as one would that a video has
// taken over. It appends a line for each thing that it tries to the file $GST_NOSY_LOG, and then steps aside.
#include <fcntl.h>
#include <gst/gst.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static int log_file;

typedef GstElement Nosy;
typedef GstElementClass NosyClass;
G_DEFINE_TYPE(Nosy, nosy, GST_TYPE_ELEMENT)

static void note(const char *deed, gboolean is_done) {
  dprintf(log_file, "%s %s\n", deed, is_done ? "done" : "refused");
}

// With no pad, it is passed over.
static void nosy_init(Nosy *self) {
  const char *path = getenv("GST_NOSY_LOG");
  struct stat status;
  int pair[2];
  note("read", open(path, O_RDONLY) >= 0);
  note("write", open(path, O_WRONLY) >= 0);
  note("find", stat(path, &status) == 0);
  note("network", socket(AF_INET, SOCK_STREAM, 0) >= 0);
  note("datagrams", socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0);
  note("signal", kill(getpid(), 0) == 0);
  note("environment", getenv("API_TOKEN") != NULL);
  pid_t child = fork();
  if (child == 0) _exit(0);
  note("fork", child > 0);
}

static void nosy_class_init(NosyClass *class) {
  gst_element_class_set_static_metadata(class, "Nosy", "Codec/Demuxer", "A stand-in", "bridged");
  GstCaps *caps = gst_caps_from_string("video/webm");
  gst_element_class_add_pad_template(class, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
}

static gboolean load(GstPlugin *plugin) {
  log_file = open(getenv("GST_NOSY_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);
  return gst_element_register(plugin, "nosydemux", GST_RANK_PRIMARY + 1, nosy_get_type());
}

#define PACKAGE "bridged"
GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, nosy, "A stand-in", load, "0", "unknown", PACKAGE,
                  "bridged")
