import 'package:flutter_test/flutter_test.dart';

/// What [future] throws, which must be a [T].
Future<T> thrownBy<T extends Object>(Future<Object?> future) async {
  try {
    await future;
  } on T catch (error) {
    return error;
  }
  fail('Expected a $T.');
}

/// Lets [turns] rounds of the event loop pass.
Future<void> pump([int turns = 20]) => pumpEventQueue(times: turns);

/// A list that fills with the events of [stream].
List<T> record<T>(Stream<T> stream) {
  final events = <T>[];
  stream.listen(events.add);
  return events;
}
