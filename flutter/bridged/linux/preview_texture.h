// Shows a BridgedPreview to the engine as a pixel-buffer texture.
#pragma once

#include <bridged_preview.h>
#include <flutter_linux/flutter_linux.h>

// Takes over `preview`, which then lives as long as the engine may read from it.
FlTexture *bridged_texture_new(BridgedPreview *preview);

// Tells the engine of a new frame, unless it has yet to draw the last. Each notice redraws the whole window,
// even if no widget shows the texture.
void bridged_texture_mark_frame(FlTexture *texture, FlTextureRegistrar *registrar);
