// Shows a BridgedPreview to the engine as a pixel-buffer texture.
#pragma once

#include <bridged_preview.h>
#include <flutter_linux/flutter_linux.h>

// Takes over `preview`, which then lives as long as the engine may read from it.
FlTexture *bridged_texture_new(BridgedPreview *preview);
