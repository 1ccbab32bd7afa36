import 'package:flutter/widgets.dart';

import '../core/placement.dart';
import '../core/tracked_item.dart';
import 'outline_painter.dart';

/// Gives the widget for an item, or null for none. [size] is that of the
/// upright box round its code, in the view's logical pixels.
typedef ItemWidgetBuilder =
    Widget? Function(BuildContext context, TrackedItem item, Size size);

/// The app's own widgets, each centred on its item.
final class ItemLayer extends StatelessWidget {
  const ItemLayer(this.items, this.placement, this.builder, {super.key});

  final List<TrackedItem> items;
  final Placement placement;
  final ItemWidgetBuilder builder;

  @override
  Widget build(BuildContext context) => Stack(
    alignment: Alignment.topLeft,
    children: items.map((item) => _follower(context, item)).nonNulls.toList(),
  );

  Widget? _follower(BuildContext context, TrackedItem item) {
    final bounds = placement.pathOf(item).getBounds();
    final child = builder(context, item, bounds.size);
    if (child == null) return null;
    return Positioned(
      // The widget keeps its state while its item moves and others come and go.
      key: ValueKey(item.barcode.trackingId),
      left: bounds.center.dx,
      top: bounds.center.dy,
      child: FractionalTranslation(
        translation: const Offset(-0.5, -0.5),
        child: child,
      ),
    );
  }
}
