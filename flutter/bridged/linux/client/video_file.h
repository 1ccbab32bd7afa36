// The file of a `startRecording` or a `saveRecent`. The app names a path, and the daemon is given a
// descriptor.
#pragma once

#include "calls.h"

// Creates the file, and puts its descriptor in place of the call's `path`. Returns the error to answer with,
// or nothing, as it does for any other call.
Bytes video_file_open(Call *call);

// Removes the file of a call that has failed, unless it holds a part of the video.
void video_file_on_reply(const Call *call, Cursor reply);
