// Reads names from the manual's tables, to check that the Dart API has kept up with them.
import 'dart:collection';
import 'dart:io';

import 'package:flutter_test/flutter_test.dart';

final Page protocol = Page('protocol.md');

Iterable<String> quoted(String text) =>
    RegExp(r'`(\w+)`').allMatches(text).map((match) => match[1]!);

final class Page {
  /// Tests run in the package's folder.
  Page(String path) : _lines = File('../../$path').readAsLinesSync();

  final List<String> _lines;

  /// The lines under [heading].
  Iterable<String> section(String heading) => _lines
      .skipWhile(
        (line) => !line.startsWith('#') || !line.endsWith('# $heading'),
      )
      .skip(1)
      .takeWhile((line) => !line.startsWith('#'));

  /// The names in the first column of one of the tables under [heading].
  List<String> keys(String heading, {int table = 0}) {
    final tables = section(
      heading,
    ).join('\n').trim().split('\n\n').where((block) => block.startsWith('|'));
    return [
      for (final row in tables.elementAt(table).split('\n'))
        ...quoted(row.split('|')[1]),
    ];
  }
}

/// A map that notes which keys are asked for.
final class WatchedMap extends MapView<Object?, Object?> {
  WatchedMap(super.map);

  final Set<Object?> _read = {};

  @override
  Object? operator [](Object? key) {
    _read.add(key);
    return super[key];
  }

  void expectRead(List<String> keys) {
    expect(keys.isNotEmpty, true);
    expect(
      keys.where((key) => !_read.contains(key)).toList(),
      <String>[],
      reason: 'unread',
    );
  }
}
