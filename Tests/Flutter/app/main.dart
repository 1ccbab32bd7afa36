// Makes the calls that a test asks for, reports what comes back, and shows the preview as a phone app would.
import 'dart:convert';
import 'dart:typed_data';
import 'dart:ui' as ui;

import 'codec.dart';

const scan = 'barcode_scan';

void report(Map<String, Object?> line) =>
    ui.send('test', ByteData.sublistView(utf8.encode(jsonEncode(line))));

Future<Map<String, Object?>> invoke(String channel, String method, [Object? argument]) async {
  final reply = await ui.send(channel, encode([method, argument]));
  if (reply == null) return {'error': 'not implemented'};
  final values = decode(reply, 1);
  return reply.getUint8(0) == 0 ? {'result': values.single} : {'error': values[0], 'message': values[1]};
}

/// One texture pixel to one screen pixel, at the top left.
void show(int texture, int width, int height) {
  ui.onFrame = () => ui.renderTexture(texture, 0, 0, width.toDouble(), height.toDouble());
  ui.scheduleFrame();
}

void main() {
  int? texture;
  ui.onResize = ui.scheduleFrame;
  ui.handlers[scan] = (data) {
    final [method, argument] = decode(data!);
    if (argument case {'state': 'resized', 'width': int width, 'height': int height} when texture != null) {
      show(texture!, width, height);
    }
    report({'event': method, 'argument': argument});
    return null;
  };
  ui.handlers['test'] = (data) async {
    final order = jsonDecode(utf8.decode(Uint8List.sublistView(data!))) as Map<String, Object?>;
    final reply = await invoke(order['channel'] as String, order['method'] as String, order['argument']);
    if (order['method'] == 'startCamera' && reply.containsKey('result') && order['draw'] == true) {
      texture = reply['result'] as int;
      final width = await invoke(scan, 'getPreviewWidth'), height = await invoke(scan, 'getPreviewHeight');
      if ((width['result'], height['result']) case (int width, int height)) show(texture!, width, height);
    }
    report({'id': order['id'], ...reply});
    return null;
  };
  report({'ready': true});
}
