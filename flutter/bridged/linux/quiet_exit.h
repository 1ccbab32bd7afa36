// Keeps `exit` from destroying the graphics driver under a frame that is being drawn.
#pragma once

#include <glib.h>

G_BEGIN_DECLS

// From now on, an `exit` on the calling thread first waits for the engine to finish its frames. Flutter never
// stops its threads when a window closes, and a preview keeps them drawing.
void bridged_exit_quietly(void);

G_END_DECLS
