// A test runner that needs only the Dart SDK.
import 'dart:async';
import 'dart:io';

final List<(String, FutureOr<void> Function())> _tests = [];

void test(String name, FutureOr<void> Function() body) =>
    _tests.add((name, body));

/// Compares lists and maps by their contents.
void expect(Object? actual, Object? expected, [String context = '']) {
  if (!_same(actual, expected)) {
    throw StateError('expected $expected, got $actual $context');
  }
}

/// What [future] throws, which must be a [T].
Future<T> thrownBy<T extends Object>(Future<Object?> future) async {
  try {
    await future;
  } on T catch (error) {
    return error;
  }
  throw StateError('expected a $T');
}

/// Lets [turns] rounds of the event loop pass.
Future<void> pump([int turns = 20]) async {
  for (var turn = 0; turn < turns; turn++) {
    await Future<void>.delayed(Duration.zero);
  }
}

/// A list that fills with the events of [stream].
List<T> record<T>(Stream<T> stream) {
  final events = <T>[];
  stream.listen(events.add);
  return events;
}

Future<void> runTests() async {
  var failed = 0;
  for (final (name, body) in _tests) {
    final done = Completer<void>();
    final errors = <String>[];
    // The zone also catches errors of futures that nobody awaits.
    runZonedGuarded<void>(() async {
      try {
        await Future.sync(body).timeout(const Duration(seconds: 30));
      } catch (error, trace) {
        errors.add('$error\n$trace');
      }
      await pump();
      done.complete();
    }, (error, trace) => errors.add('unhandled: $error\n$trace'));
    await done.future;
    if (errors.isEmpty) continue;
    failed++;
    print('FAILED: $name\n${errors.join('\n')}');
  }
  print('${_tests.length - failed} passed, $failed failed');
  exitCode = failed == 0 ? 0 : 1;
}

bool _same(Object? a, Object? b) => switch ((a, b)) {
  (final List<Object?> a, final List<Object?> b) =>
    a.length == b.length &&
        a.indexed.every((item) => _same(item.$2, b[item.$1])),
  (final Map<Object?, Object?> a, final Map<Object?, Object?> b) =>
    a.length == b.length &&
        a.keys.every((key) => b.containsKey(key) && _same(a[key], b[key])),
  _ => a == b,
};
