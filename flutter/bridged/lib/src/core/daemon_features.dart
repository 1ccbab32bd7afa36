import 'barcode.dart';
import 'scanner_exception.dart';
import 'transport.dart';

/// Finds out what an older daemon lacks, and leaves that out of the options.
///
/// Each thing is asked about once, and only when it is first used.
final class DaemonFeatures {
  DaemonFeatures(this._transport);

  /// Scanning works without these: the controller drops codes itself, and no
  /// hints come.
  static const Set<String> _dispensableOptions = {'scanning', 'hints'};
  static const Set<String> _laterOptions = {..._dispensableOptions, 'charset'};
  static final Set<String> _laterFormats = {
    BarcodeFormat.rmqr.wireName,
    BarcodeFormat.microPdf417.wireName,
    BarcodeFormat.gs1DataBarLimited.wireName,
  };

  final Transport _transport;
  final Map<String, bool> _takesOption = {};
  bool? _takesLaterFormats;

  /// Whether [adapt] can do without [askAbout].
  bool isSureOf(Map<String, Object?> options) =>
      _unsureOptions(options).isEmpty && !_isUnsureOfFormats(options);

  /// Restores the defaults of the options that it asks about.
  Future<void> askAbout(Map<String, Object?> options) async {
    for (final key in _unsureOptions(options)) {
      _takesOption[key] = await _accepts('configure', {key: null});
    }
    if (_isUnsureOfFormats(options)) {
      final status = await _transport.invoke('getStatus');
      _takesLaterFormats = status is Map && status.containsKey('formats');
    }
  }

  Map<String, Object?> adapt(Map<String, Object?> options) {
    bool isDispensable(String key) =>
        _dispensableOptions.contains(key) || options[key] == null;
    final adapted = {...options}..removeWhere(
      (key, _) => _takesOption[key] == false && isDispensable(key),
    );
    final known = _formats(options).where((f) => !_laterFormats.contains(f));
    // With none left, the daemon's refusal names the format that it lacks.
    if (_takesLaterFormats == false && known.isNotEmpty) {
      adapted['formats'] = known.toList();
    }
    return adapted;
  }

  /// Ask only while no camera runs, or a picture is made for nothing.
  Future<bool> takesPictures() async {
    try {
      await _transport.invoke('takePicture');
    } on ScannerException catch (error) {
      return error.code != ScannerErrorCode.unsupported;
    }
    return true;
  }

  Future<bool> _accepts(String method, Object argument) async {
    try {
      await _transport.invoke(method, argument);
    } on ScannerException catch (error) {
      if (error.code == ScannerErrorCode.badArguments) return false;
      rethrow;
    }
    return true;
  }

  List<String> _unsureOptions(Map<String, Object?> options) => [
    for (final key in _laterOptions)
      if (options.containsKey(key) && !_takesOption.containsKey(key)) key,
  ];

  bool _isUnsureOfFormats(Map<String, Object?> options) =>
      _takesLaterFormats == null &&
      _formats(options).any(_laterFormats.contains);

  static List<Object?> _formats(Map<String, Object?> options) =>
      options['formats'] as List<Object?>? ?? const [];
}
