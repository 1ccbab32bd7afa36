#pragma once

// Starts a short beep on the default sound device, or else rings the display's bell. Main thread only.
void bridged_beep(void);
