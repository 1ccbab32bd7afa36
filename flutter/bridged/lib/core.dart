/// The part of the package that needs no Flutter, for other packages to build on and test with.
library;

export 'src/core/barcode.dart';
export 'src/core/camera/borrowed_controls.dart';
export 'src/core/camera/camera.dart';
export 'src/core/camera/camera_control.dart';
export 'src/core/camera/camera_frame.dart';
export 'src/core/camera/camera_info.dart';
export 'src/core/camera/camera_options.dart';
export 'src/core/camera/camera_picture.dart';
export 'src/core/camera/recording.dart';
export 'src/core/content/content.dart';
export 'src/core/daemon_status.dart';
export 'src/core/hand_scanner/hand_scanner_options.dart';
export 'src/core/options.dart';
export 'src/core/scan_hint.dart';
export 'src/core/scanner.dart';
export 'src/core/scanner_exception.dart';
export 'src/core/scanner_state.dart';
export 'src/core/tracked_item.dart' hide ItemPlace;
