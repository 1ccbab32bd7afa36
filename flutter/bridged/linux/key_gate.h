// Serves the channel bridged/keys, by which Dart sees each key before the engine does, and lets it pass or
// drops it.
//
// The engine gives a key to GTK's input method only if the framework leaves it unhandled, and asks at once.
// So a key that is to wait for a verdict, and then work as if it had not, must wait in front of the view.
// Main thread only.
#pragma once

#include <flutter_linux/flutter_linux.h>

// The gate lasts as long as the view.
void bridged_add_key_gate(FlView *view, FlBinaryMessenger *messenger);

// Lets all keys pass again, for an app that has gone.
void bridged_open_key_gate(FlView *view);
