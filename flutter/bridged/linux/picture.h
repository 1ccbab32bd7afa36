#pragma once

#include <bridged_client.h>
#include <flutter_linux/flutter_linux.h>

// Encodes `frame` as a JPEG on another thread, then answers `call` on this one. Takes over the pixels.
void bridged_answer_with_picture(FlMethodCall *call, BridgedFrame frame);
