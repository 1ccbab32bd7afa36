// What the environment sets, for apps whose Dart cannot be changed. A bad value is warned of and ignored.
#pragma once

#include <glib.h>

// BRIDGED_FOLLOW_WINDOW: 1, or 0 by default.
gboolean bridged_setting_follows_window(void);

// BRIDGED_ROTATION: the clockwise turn that makes the camera's picture upright, by default 0.
int bridged_setting_rotation(void);
