/// A camera preview and barcode scanning for Flutter apps on Linux.
library;

export 'core.dart' hide BorrowedControls, Camera, Scanner, scaledToFit;
export 'src/widgets/aiming_box.dart';
export 'src/widgets/bridged_camera.dart';
export 'src/widgets/hand_scanner_listener.dart';
export 'src/widgets/item_layer.dart' show ItemWidgetBuilder;
export 'src/widgets/outline_style.dart';
export 'src/widgets/scan_page.dart';
export 'src/widgets/scanner_controller.dart';
export 'src/widgets/scanner_localizations.dart';
export 'src/widgets/scanner_view.dart';
