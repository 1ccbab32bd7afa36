// What the environment sets, for apps whose Dart cannot be changed. A bad value is warned of and ignored.
#pragma once

#include <glib.h>

typedef enum { FOLLOW_PLAIN_STARTS, FOLLOW_NO_START, FOLLOW_EVERY_START } Following;

// BRIDGED_FOLLOW_WINDOW: 0 for no start and 1 for every start. By default, those that have no argument.
Following bridged_setting_following(void);

// BRIDGED_ROTATION: the clockwise turn that makes the camera's picture upright, by default 0.
int bridged_setting_rotation(void);
