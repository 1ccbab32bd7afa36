import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';

import 'orders.dart';

const _scan = MethodChannel('barcode_scan');

/// Makes the channel calls that a case asks for, and shows the preview with no help from the package.
class ChannelPage extends StatefulWidget {
  const ChannelPage({super.key, required this.isPhone});

  /// Fills the window, and swaps the sides in portrait. Otherwise a pixel of the texture is one of the screen.
  final bool isPhone;

  @override
  State<ChannelPage> createState() => _ChannelPageState();
}

class _ChannelPageState extends State<ChannelPage> {
  int? _texture;
  Size _size = Size.zero;

  @override
  void initState() {
    super.initState();
    takeOrders(_obey);
    _scan.setMethodCallHandler((call) async {
      if (call.arguments case {'state': 'resized', 'width': final int width, 'height': final int height}) {
        setState(() => _size = Size(width.toDouble(), height.toDouble()));
      }
      report({'event': call.method, 'argument': call.arguments});
    });
  }

  Future<Object?> _obey(Order order) async {
    final channel = MethodChannel(order['channel'] as String);
    final result = await channel.invokeMethod<Object?>(order['method'] as String, order['argument']);
    if (order['method'] == 'startCamera' && order['draw'] == true) {
      final width = await channel.invokeMethod<int>('getPreviewWidth');
      final height = await channel.invokeMethod<int>('getPreviewHeight');
      setState(() {
        _texture = result as int;
        _size = Size(width!.toDouble(), height!.toDouble());
      });
    }
    return result;
  }

  @override
  Widget build(BuildContext context) {
    final id = _texture;
    if (id == null) return const SizedBox.expand();
    final swaps = widget.isPhone && MediaQuery.orientationOf(context) == Orientation.portrait;
    return SizedBox.expand(
      child: FittedBox(
        fit: widget.isPhone ? BoxFit.cover : BoxFit.none,
        alignment: widget.isPhone ? Alignment.center : Alignment.topLeft,
        child: SizedBox.fromSize(size: swaps ? _size.flipped : _size, child: Texture(textureId: id)),
      ),
    );
  }
}
