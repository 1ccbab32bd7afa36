/// A camera preview and barcode scanning for Flutter apps on Linux.
library;

export 'core.dart' hide Scanner;
export 'src/widgets/aiming_box.dart';
export 'src/widgets/scan_page.dart';
export 'src/widgets/scanner_controller.dart';
export 'src/widgets/scanner_view.dart';
