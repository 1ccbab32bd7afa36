import 'dart:math';

/// Reads the typed values of one of the daemon's maps.
extension type WireMap._(Map<Object?, Object?> _map) {
  WireMap(Object? map) : this._(map as Map<Object?, Object?>);

  /// With a nullable [T], the key may be absent.
  T get<T>(String key) => _map[key] as T;

  WireMap? map(String key) => _map[key] == null ? null : WireMap(_map[key]);

  /// An absent list is empty.
  List<String> strings(String key) =>
      List.unmodifiable(get<List<Object?>?>(key) ?? const <String>[]);

  /// Each map of a list, as [read] gives it. An absent list is empty.
  List<T> list<T>(String key, T Function(WireMap) read) => List.unmodifiable([
    ...?get<List<Object?>?>(key)?.map(WireMap.new).map(read),
  ]);

  List<Point<int>> corners() => List.unmodifiable([
    for (var n = 1; n <= 4; n++) Point<int>(get('x$n'), get('y$n')),
  ]);

  DateTime? date(String key) => DateTime.tryParse(get<String?>(key) ?? '');

  /// The one of [values] that has the key's string as its name.
  T? choice<T extends Enum>(String key, List<T> values) =>
      values.asNameMap()[_map[key]];
}
