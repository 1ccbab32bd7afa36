#include "beep.h"

#include <dlfcn.h>
#include <gtk/gtk.h>
#include <math.h>
#include <stdint.h>

enum {
  SAMPLE_RATE = 48000,
  PITCH_HZ = 2000,
  SAMPLES = SAMPLE_RATE / 10,
  // A tone that starts or ends abruptly clicks.
  FADE_SAMPLES = SAMPLE_RATE / 200,
  AMPLITUDE = INT16_MAX / 4,
  LATENCY_US = 100000,
};

// From ALSA's ABI.
enum { ALSA_PLAYBACK = 0, ALSA_S16_LE = 2, ALSA_RW_INTERLEAVED = 3 };

static gboolean is_playing;

static void synthesise(int16_t samples[SAMPLES]) {
  for (int i = 0; i < SAMPLES; i++) {
    double fade = MIN(1.0, (double)MIN(i, SAMPLES - 1 - i) / FADE_SAMPLES);
    samples[i] = GINT16_TO_LE((int16_t)(AMPLITUDE * fade * sin(2 * G_PI * PITCH_HZ * i / SAMPLE_RATE)));
  }
}

// PipeWire and PulseAudio both serve ALSA's default device. It is loaded here so that apps run without it.
static gboolean play_with_alsa(void) {
  static void *alsa;
  if (!alsa) alsa = dlopen("libasound.so.2", RTLD_NOW | RTLD_LOCAL);
  if (!alsa) return FALSE;
  int (*pcm_open)(void **, const char *, int, int) = dlsym(alsa, "snd_pcm_open");
  int (*pcm_set)(void *, int, int, unsigned, unsigned, int, unsigned) = dlsym(alsa, "snd_pcm_set_params");
  long (*pcm_write)(void *, const void *, unsigned long) = dlsym(alsa, "snd_pcm_writei");
  int (*pcm_drain)(void *) = dlsym(alsa, "snd_pcm_drain");
  int (*pcm_close)(void *) = dlsym(alsa, "snd_pcm_close");
  if (!pcm_open || !pcm_set || !pcm_write || !pcm_drain || !pcm_close) return FALSE;

  void *device;
  if (pcm_open(&device, "default", ALSA_PLAYBACK, 0) < 0) return FALSE;
  int16_t samples[SAMPLES];
  synthesise(samples);
  gboolean played =
      pcm_set(device, ALSA_S16_LE, ALSA_RW_INTERLEAVED, 1, SAMPLE_RATE, TRUE, LATENCY_US) == 0 &&
      pcm_write(device, samples, SAMPLES) > 0;
  if (played) pcm_drain(device);
  pcm_close(device);
  return played;
}

static gboolean finish(gpointer played) {
  is_playing = FALSE;
  GdkDisplay *display = gdk_display_get_default();
  if (!played && display) gdk_display_beep(display);
  return G_SOURCE_REMOVE;
}

static gpointer play(gpointer unused G_GNUC_UNUSED) {
  g_idle_add(finish, GINT_TO_POINTER(play_with_alsa()));
  return NULL;
}

void bridged_beep(void) {
  if (is_playing) return;
  is_playing = TRUE;
  GThread *thread = g_thread_try_new("bridged-beep", play, NULL, NULL);
  if (thread) {
    g_thread_unref(thread);
  } else {
    finish(NULL);
  }
}
