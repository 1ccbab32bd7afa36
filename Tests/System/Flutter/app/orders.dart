// Lines of JSON to and from the case, which the runner relays.
import 'dart:async';

import 'package:bridged/bridged.dart';
import 'package:camera_bridged/src/core/failure.dart';
import 'package:flutter/services.dart';

typedef Order = Map<String, Object?>;

const _channel = BasicMessageChannel<Object?>('test', JSONMessageCodec());

void report(Map<String, Object?> line) => unawaited(_channel.send(line));

/// Reports the result of each order, or its error.
void takeOrders(Future<Object?> Function(Order) obey) => _channel.setMessageHandler((message) async {
  final order = message as Order;
  try {
    report({'id': order['id'], 'result': await obey(order)});
  } on PlatformException catch (error) {
    report({'id': order['id'], 'error': error.code, 'message': error.message});
  } on ScannerException catch (error) {
    report({'id': order['id'], 'error': error.code.wireName, 'message': error.message});
  } on CameraFailure catch (failure) {
    report({'id': order['id'], 'error': failure.code, 'message': failure.description});
  } on MissingPluginException {
    report({'id': order['id'], 'error': 'not implemented'});
  }
  return null;
});
