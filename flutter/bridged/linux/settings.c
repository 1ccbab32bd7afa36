#include "settings.h"

// The index of the variable's value in `choices`, or 0.
static int choice(const char *variable, const char *const *choices) {
  const char *value = g_getenv(variable);
  if (!value || !*value) return 0;
  for (int index = 0; choices[index]; index++) {
    if (g_str_equal(value, choices[index])) return index;
  }
  g_autofree gchar *shown = g_strescape(value, NULL);
  g_autofree gchar *allowed = g_strjoinv(", ", (gchar **)choices);
  g_warning("bridged: %s is \"%s\", which is ignored. It takes one of %s.", variable, shown, allowed);
  return 0;
}

gboolean bridged_setting_follows_window(void) {
  return choice("BRIDGED_FOLLOW_WINDOW", (const char *const[]){"0", "1", NULL});
}

int bridged_setting_rotation(void) {
  return 90 * choice("BRIDGED_ROTATION", (const char *const[]){"0", "90", "180", "270", NULL});
}
