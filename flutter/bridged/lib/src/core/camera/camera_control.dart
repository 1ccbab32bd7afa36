import '../wire_map.dart';

/// What a control takes: an int, a bool, a choice's value or label, or true to press it.
enum ControlType {
  int,
  bool,
  menu,
  button,

  /// Newer than this package.
  unknown,
}

typedef ControlChoice = ({int value, String label});

/// A camera's setting, such as `focus`, `exposure`, `zoom` or `torch`.
final class CameraControl {
  CameraControl._(WireMap map)
    : name = map.get('name'),
      label = map.get('label'),
      type = map.choice('type', ControlType.values) ?? ControlType.unknown,
      value = map.get('value'),
      defaultValue = map.get('default'),
      min = map.get('min'),
      max = map.get('max'),
      step = map.get('step'),
      choices = map.list(
        'choices',
        (choice) => (value: choice.get('value'), label: choice.get('label')),
      ),
      isReadOnly = map.get('readOnly'),
      isInactive = map.get('inactive');

  /// The controls by name, in the camera's order.
  static Map<String, CameraControl> mapFromWire(Object? list) =>
      Map.unmodifiable({
        for (final control in (list as List<Object?>)
            .map(WireMap.new)
            .map(CameraControl._))
          control.name: control,
      });

  /// What `setControls` takes.
  final String name;

  /// The driver's own name, for people.
  final String label;
  final ControlType type;

  /// A bool for [ControlType.bool], else an int. Null for a button, and where it cannot be read.
  final Object? value, defaultValue;

  /// Only for [ControlType.int], in the device's own units.
  final int? min, max, step;

  /// Empty but for [ControlType.menu].
  final List<ControlChoice> choices;
  final bool isReadOnly;

  /// Whether it cannot be set at present, as with `focus` while `autoFocus` is on.
  final bool isInactive;

  @override
  String toString() => '$name: $value';
}
