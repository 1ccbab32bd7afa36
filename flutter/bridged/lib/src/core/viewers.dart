import 'dart:math';

import 'camera/camera_options.dart';
import 'options.dart';
import 'placement.dart';
import 'scan_windows.dart';
import 'scanner_state.dart';

/// A view as it is laid out, in logical pixels.
typedef ViewLayout =
    ({
      double width,
      double height,
      PreviewFit fit,
      double alignX,
      double alignY,
      Rectangle<double>? aimingBox,
    });

extension PlacingPreview on ViewLayout {
  Placement place(Preview preview) => Placement(
    preview,
    viewWidth: width,
    viewHeight: height,
    fit: fit,
    alignX: alignX,
    alignY: alignY,
  );
}

/// What one view asks of its controller's camera.
final class Viewer {
  /// False for a view that keeps the camera running while it is covered.
  bool isInSight = true;

  /// Whether codes count only in a part of the picture, which [layout] gives.
  bool isCropped = false;
  bool wantsHints = false;
  bool wantsItems = false;

  /// Null until the view is laid out.
  ViewLayout? layout;

  /// Screen pixels to a logical one.
  double pixelRatio = 1;

  ScanWindow? _window(Preview? preview) {
    final layout = this.layout;
    if (layout == null || preview == null) return null;
    final view = Rectangle(0.0, 0.0, layout.width, layout.height);
    final part = view.intersection(layout.aimingBox ?? view);
    return part == null ? null : layout.place(preview).toWindow(part);
  }
}

/// What all of a controller's views ask together.
extension Demands on Iterable<Viewer> {
  Iterable<Viewer> get _shown => where((viewer) => viewer.isInSight);

  bool get areAllCovered => isNotEmpty && _shown.isEmpty;
  bool get wantHints => _shown.any((viewer) => viewer.wantsHints);
  bool get wantItems => any((viewer) => viewer.wantsItems);

  /// The least window round all that is shown, or null for the whole picture.
  /// It is [nowhere] while that is unknown, so that no hidden code slips in.
  ScanWindow? scanWindow(Preview? preview) {
    final viewers = areAllCovered ? this : _shown;
    if (isEmpty || viewers.any((viewer) => !viewer.isCropped)) return null;
    final windows = viewers.map((viewer) => viewer._window(preview)).nonNulls;
    return windows.isEmpty ? nowhere : windows.reduce(enclose);
  }

  /// The size at which the largest view draws the picture, or null for full size.
  PixelSize? previewLimit(Preview? preview) {
    if (isEmpty || preview == null) return null;
    var scale = 0.0;
    for (final Viewer(:layout, :pixelRatio) in this) {
      if (layout == null) return null;
      scale = max(scale, layout.place(preview).scale * pixelRatio);
    }
    if (scale >= 1) return null;
    return (
      width: max(1, (preview.width * scale).ceil()),
      height: max(1, (preview.height * scale).ceil()),
    );
  }
}
