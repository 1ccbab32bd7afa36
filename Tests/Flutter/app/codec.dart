// The part of StandardMessageCodec that the tests use. The framework, which has the real one, is not here.
import 'dart:convert';
import 'dart:typed_data';

ByteData encode(List<Object?> values) {
  final out = BytesBuilder();
  void sized(int tag, int size) => out.add([
    tag,
    if (size < 254) size else ...[254, size & 255, size >> 8],
  ]);
  void write(Object? value) {
    switch (value) {
      case null:
        out.addByte(0);
      case bool():
        out.addByte(value ? 1 : 2);
      case int():
        out.add([
          3,
          ...Int32List.fromList([value]).buffer.asUint8List(),
        ]);
      case double():
        out.addByte(6);
        out.add(Uint8List(-out.length % 8));
        out.add(Float64List.fromList([value]).buffer.asUint8List());
      case String():
        sized(7, utf8.encode(value).length);
        out.add(utf8.encode(value));
      case List():
        sized(12, value.length);
        value.forEach(write);
      case Map():
        sized(13, value.length);
        value.entries.expand((entry) => [entry.key, entry.value]).forEach(write);
      default:
        throw ArgumentError.value(value);
    }
  }

  values.forEach(write);
  return ByteData.sublistView(out.toBytes());
}

/// Every value from [offset] to the end.
List<Object?> decode(ByteData data, [int offset = 0]) {
  int take(int count) => (offset += count) - count;
  int size() => switch (data.getUint8(take(1))) {
    254 => data.getUint16(take(2), Endian.little),
    255 => data.getUint32(take(4), Endian.little),
    final small => small,
  };
  Uint8List bytes(int count) => Uint8List.sublistView(data, take(count), offset);
  double float64() {
    take(-offset % 8);
    return data.getFloat64(take(8), Endian.little);
  }

  Object? read() => switch (data.getUint8(take(1))) {
    0 => null,
    1 => true,
    2 => false,
    3 => data.getInt32(take(4), Endian.little),
    4 => data.getInt64(take(8), Endian.little),
    6 => float64(),
    7 => utf8.decode(bytes(size())),
    8 => bytes(size()),
    12 => List.generate(size(), (_) => read()),
    13 => {for (var left = size(); left > 0; left--) read(): read()},
    final tag => throw FormatException('tag $tag'),
  };
  return [for (; offset < data.lengthInBytes;) read()];
}
