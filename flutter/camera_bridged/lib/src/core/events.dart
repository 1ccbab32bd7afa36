import 'package:bridged/core.dart';

/// What happens to one camera. Each kind becomes one of `camera`'s events.
sealed class SessionEvent {
  const SessionEvent();
}

/// [size] is in landscape, as phones give it, whichever way the picture lies.
final class Initialized extends SessionEvent {
  const Initialized(
    this.size, {
    required this.isExposureLocked,
    required this.isFocusLocked,
  });

  final PixelSize size;
  final bool isExposureLocked, isFocusLocked;
}

/// Which way the picture lies. It stands in for the way that a phone is held.
final class Oriented extends SessionEvent {
  const Oriented({required this.isPortrait});

  final bool isPortrait;
}

/// [size] is in landscape.
final class Resized extends SessionEvent {
  const Resized(this.size);

  final PixelSize size;
}

final class Troubled extends SessionEvent {
  const Troubled(this.description);

  final String description;
}

final class Recorded extends SessionEvent {
  const Recorded(this.path);

  final String path;
}

final class Closing extends SessionEvent {
  const Closing();
}
