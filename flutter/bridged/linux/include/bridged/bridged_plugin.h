#pragma once

#include <flutter_linux/flutter_linux.h>

G_BEGIN_DECLS

// Serves the channels `barcode_scan` and `bridged/plugin` for as long as the engine lives.
// Flutter's generated registrant calls this on the main thread.
__attribute__((visibility("default"))) void bridged_plugin_register_with_registrar(
    FlPluginRegistrar *registrar);

G_END_DECLS
