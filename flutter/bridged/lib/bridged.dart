/// A camera preview and barcode scanning for Flutter apps on Linux.
library;

export 'core.dart' hide BorrowedControls, Camera, Scanner;
export 'src/widgets/aiming_box.dart';
export 'src/widgets/bridged_camera.dart';
export 'src/widgets/scan_page.dart';
export 'src/widgets/scanner_controller.dart';
export 'src/widgets/scanner_view.dart';
