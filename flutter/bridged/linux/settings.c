#include "settings.h"

// The index of the variable's value in `choices`, or -1.
static int choice(const char *variable, const char *const *choices) {
  const char *value = g_getenv(variable);
  if (!value || !*value) return -1;
  for (int index = 0; choices[index]; index++) {
    if (g_str_equal(value, choices[index])) return index;
  }
  g_autofree gchar *shown = g_strescape(value, NULL);
  g_autofree gchar *allowed = g_strjoinv(", ", (gchar **)choices);
  g_warning("bridged: %s is \"%s\", which is ignored. It takes one of %s.", variable, shown, allowed);
  return -1;
}

Following bridged_setting_following(void) {
  int index = choice("BRIDGED_FOLLOW_WINDOW", (const char *const[]){"0", "1", NULL});
  if (index < 0) return FOLLOW_PLAIN_STARTS;
  return index == 0 ? FOLLOW_NO_START : FOLLOW_EVERY_START;
}

int bridged_setting_rotation(void) {
  int quarter_turns = choice("BRIDGED_ROTATION", (const char *const[]){"0", "90", "180", "270", NULL});
  return quarter_turns < 0 ? 0 : 90 * quarter_turns;
}
