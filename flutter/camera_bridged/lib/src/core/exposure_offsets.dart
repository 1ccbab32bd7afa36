import 'package:bridged/core.dart';

/// The exposure offsets that a camera's control offers, in EV.
///
/// V4L2 has a menu whose labels are the offsets, and libcamera a range. Both count in thousandths.
final class ExposureOffsets {
  ExposureOffsets(this._control)
    : _choices = {
        for (final (:label, :value)
            in _control?.choices ?? const <ControlChoice>[])
          if (int.tryParse(label) case final offset?) offset: value,
      };

  static const int _unitsPerEv = 1000;

  final CameraControl? _control;

  /// A menu's value for each offset.
  final Map<int, int> _choices;
  late final List<int> _offsets = _choices.keys.toList()..sort();

  bool get isSupported => max > min;
  double get min => (_control?.min ?? _offsets.firstOrNull ?? 0) / _unitsPerEv;
  double get max => (_control?.max ?? _offsets.lastOrNull ?? 0) / _unitsPerEv;

  /// -1 if there are no offsets, as `CameraPlatform` has it.
  double get step {
    if (!isSupported) return -1;
    if (_offsets.isEmpty) return (_control?.step ?? 1) / _unitsPerEv;
    return (max - min) / (_offsets.length - 1);
  }

  /// The control's value for the offset that is nearest to [wanted].
  int valueFor(double wanted) {
    final units = (wanted * _unitsPerEv).round();
    if (_offsets.isEmpty) return units;
    int nearer(int a, int b) => (b - units).abs() < (a - units).abs() ? b : a;
    return _choices[_offsets.reduce(nearer)]!;
  }

  double offsetAt(int value) =>
      _offsets.firstWhere(
        (offset) => _choices[offset] == value,
        orElse: () => value,
      ) /
      _unitsPerEv;
}
