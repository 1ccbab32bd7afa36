part of 'scanner.dart';

/// The calls of a [Scanner] that need no running camera.
mixin _ScannerCalls on Camera {
  ScanOptions get scanOptions;

  /// Plays the sound of a successful scan, where the machine can.
  Future<void> playFeedback() async {
    try {
      await transport.invokePlugin('playFeedback');
    } on ScannerException {
      // A scan is no less good for being silent.
    }
  }

  /// The codes in a PNG, JPEG, WebP, TIFF, GIF, BMP or PNM file, on all its pages.
  /// It needs no camera.
  ///
  /// Of [options], by default [scanOptions], the formats, window, lengths, maximum and charset apply.
  Future<List<Barcode>> analyzeImage(
    Uint8List bytes, {
    ScanOptions? options,
  }) async => Barcode.listFromWire(
    await transport.invoke('analyzeImage', {
      'bytes': bytes,
      ...(options ?? scanOptions).filterToWire(),
    }),
  );

  /// The barcode that a hand scanner or a person has typed as [text], with its
  /// content. An AIM prefix such as `]d2` gives its format. It needs no camera.
  Future<Barcode> parseBarcode(String text) async => Barcode.fromWire(
    await transport.invoke('parseBarcode', {'text': text})
        as Map<Object?, Object?>,
  );

  Future<DaemonStatus> getStatus() async =>
      DaemonStatus.fromWire(await transport.invoke('getStatus'));
}
