/// A camera preview and barcode scanning for Flutter apps on Linux.
library;

export 'src/core/barcode.dart';
export 'src/core/camera_info.dart';
export 'src/core/options.dart';
export 'src/core/scanner_exception.dart';
export 'src/core/scanner_state.dart';
export 'src/widgets/scan_page.dart';
export 'src/widgets/scanner_controller.dart';
export 'src/widgets/scanner_view.dart';
