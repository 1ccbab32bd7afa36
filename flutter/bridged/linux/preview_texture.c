#include "preview_texture.h"

typedef struct {
  FlPixelBufferTexture parent;
  BridgedPreview *preview;
  gint is_marked;  // atomic: the engine knows of a frame that it has not drawn yet
} BridgedTexture;

typedef struct {
  FlPixelBufferTextureClass parent;
} BridgedTextureClass;

G_DEFINE_TYPE(BridgedTexture, bridged_texture, fl_pixel_buffer_texture_get_type())

// Runs on the raster thread, which uploads from the pinned slot after this has returned.
static gboolean copy_pixels(FlPixelBufferTexture *texture, const uint8_t **pixels, uint32_t *width,
                            uint32_t *height, GError **error G_GNUC_UNUSED) {
  g_atomic_int_set(&((BridgedTexture *)texture)->is_marked, FALSE);
  BridgedPicture picture = bridged_preview_acquire(((BridgedTexture *)texture)->preview);
  *pixels = picture.rgba;
  *width = picture.width;
  *height = picture.height;
  return TRUE;
}

static void finalize(GObject *object) {
  bridged_preview_free(((BridgedTexture *)object)->preview);
  G_OBJECT_CLASS(bridged_texture_parent_class)->finalize(object);
}

static void bridged_texture_class_init(BridgedTextureClass *type) {
  type->parent.copy_pixels = copy_pixels;
  G_OBJECT_CLASS(type)->finalize = finalize;
}

static void bridged_texture_init(BridgedTexture *texture G_GNUC_UNUSED) {}

FlTexture *bridged_texture_new(BridgedPreview *preview) {
  BridgedTexture *texture = g_object_new(bridged_texture_get_type(), NULL);
  texture->preview = preview;
  return (FlTexture *)texture;
}

void bridged_texture_mark_frame(FlTexture *texture, FlTextureRegistrar *registrar) {
  BridgedTexture *self = (BridgedTexture *)texture;
  if (fl_texture_get_id(texture) == 0) return;
  if (!g_atomic_int_compare_and_exchange(&self->is_marked, FALSE, TRUE)) return;
  if (!fl_texture_registrar_mark_texture_frame_available(registrar, texture))
    g_atomic_int_set(&self->is_marked, FALSE);
}
