import 'dart:async';
import 'dart:collection';

/// A broadcast stream that gives each listener one event at a time, at that
/// listener's own pace.
final class Feed<T> {
  /// With a [backlog], up to so many events wait while nobody listens.
  Feed({int backlog = 0}) : _backlog = backlog;

  final int _backlog;
  final Map<MultiStreamController<T>, _Outbox<T>> _listeners = {};
  _Outbox<T> _unclaimed = _Outbox();
  bool _isHeld = false, _isClosed = false;

  late final Stream<T> stream = Stream.multi(_attach, isBroadcast: true);

  /// While set, events wait even for a listener that is ready.
  set isHeld(bool isHeld) {
    _isHeld = isHeld;
    _wakeAll();
  }

  /// Adds events that every listener gets, however slow it is.
  void add(Iterable<T> events) {
    if (_listeners.isEmpty) _addUnclaimed(events);
    for (final outbox in _listeners.values) {
      outbox.add(events);
    }
    _wakeAll();
  }

  /// Adds events that the next ones make stale. A listener that is busy gets
  /// only the newest.
  void update(Iterable<T> events) {
    for (final MapEntry(key: listener, value: outbox) in _listeners.entries) {
      outbox.newest = events;
      if (_isReady(listener)) outbox.queueNewest();
    }
    _wakeAll();
  }

  /// Drops what [update] has left for busy listeners.
  void dropUpdates() {
    for (final outbox in _listeners.values) {
      outbox.newest = const [];
    }
  }

  void dropBacklog() => _unclaimed = _Outbox();

  /// Each listener's stream ends once it has had what waits for it.
  void close() {
    _isClosed = true;
    _wakeAll();
  }

  void _addUnclaimed(Iterable<T> events) {
    _unclaimed.add(events);
    while (_unclaimed.queue.length > _backlog) {
      _unclaimed.queue.removeFirst();
    }
  }

  void _attach(MultiStreamController<T> listener) {
    _listeners[listener] = _unclaimed;
    dropBacklog();
    listener
      ..onResume = (() => _wake(listener))
      ..onCancel = (() => _detach(listener));
    _wake(listener);
  }

  void _detach(MultiStreamController<T> listener) {
    final outbox = _listeners.remove(listener)!;
    if (_listeners.isEmpty) _addUnclaimed(outbox.lasting);
  }

  bool _isReady(MultiStreamController<T> listener) =>
      !listener.isPaused && (!_isHeld || _isClosed);

  void _wakeAll() => _listeners.keys.forEach(_wake);

  void _wake(MultiStreamController<T> listener) {
    if (_isClosed || _listeners[listener]?.isEmpty == false) {
      scheduleMicrotask(() => _drain(listener));
    }
  }

  /// `await for` pauses while it handles an event, which ends the loop.
  void _drain(MultiStreamController<T> listener) {
    final outbox = _listeners[listener];
    if (outbox == null) return;
    while (listener.hasListener && !listener.isClosed && _isReady(listener)) {
      if (!outbox.isEmpty) {
        listener.addSync(outbox.take());
      } else if (_isClosed) {
        listener.closeSync();
      } else {
        return;
      }
    }
  }
}

/// What waits for one listener.
final class _Outbox<T> {
  final Queue<({T event, bool isUpdate})> queue = Queue();

  /// They follow [queue], unless something newer comes first.
  Iterable<T> newest = const [];

  bool get isEmpty => queue.isEmpty && newest.isEmpty;

  /// What would not be stale for a later listener.
  Iterable<T> get lasting =>
      queue.where((entry) => !entry.isUpdate).map((entry) => entry.event);

  void add(Iterable<T> events) {
    newest = const [];
    queue.addAll(events.map((event) => (event: event, isUpdate: false)));
  }

  void queueNewest() {
    queue.addAll(newest.map((event) => (event: event, isUpdate: true)));
    newest = const [];
  }

  T take() {
    if (queue.isEmpty) queueNewest();
    return queue.removeFirst().event;
  }
}
