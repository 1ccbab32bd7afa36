import 'barcode.dart';
import 'wire_map.dart';

/// From capture to result, over the last scans.
typedef ScanLatency = ({Duration median, Duration p95, Duration max});

/// What has become of the frames.
final class FrameCounts {
  FrameCounts._(WireMap map)
    : captured = map.get('framesCaptured'),
      scanned = map.get('framesScanned'),
      dropped = map.get('framesDropped'),
      scanLatency = _latency(map.map('scanLatencyUs')),
      workerRestarts = map.get('workerRestarts');

  static ScanLatency? _latency(WireMap? map) {
    if (map == null) return null;
    Duration read(String key) => Duration(microseconds: map.get(key));
    return (median: read('median'), p95: read('p95'), max: read('max'));
  }

  final int captured, scanned;

  /// Frames that came corrupt or cut short.
  final int dropped;

  /// Null before the first scan.
  final ScanLatency? scanLatency;

  /// Scan workers that died or hung.
  final int workerRestarts;
}

/// An open camera. Its [state] is `starting`, `running` or `lost`, and its counts run from its opening.
typedef CameraStatus =
    ({String path, String state, int clients, FrameCounts frames});

/// The daemon's health. Counts run from its start.
final class DaemonStatus {
  DaemonStatus.fromWire(Object? map) : this._(WireMap(map));

  DaemonStatus._(WireMap map)
    : versions = Map.unmodifiable(map.get<Map<Object?, Object?>>('versions')),
      formats = _formats(map.strings('formats')),
      pid = map.get('pid'),
      uptime = Duration(milliseconds: map.get('uptimeMs')),
      clients = map.get('clients'),
      bufferedBytes = map.get('bufferedBytes'),
      frames = FrameCounts._(map),
      cameras = map.list('cameras', _camera);

  static Set<BarcodeFormat> _formats(List<String> names) => Set.unmodifiable(
    names
        .map(BarcodeFormat.fromWire)
        .where((format) => format != BarcodeFormat.unknown),
  );

  static CameraStatus _camera(WireMap map) => (
    path: map.get('path'),
    state: map.get('state'),
    clients: map.get('clients'),
    frames: FrameCounts._(map),
  );

  /// Of `bridged` and of its decoders.
  final Map<String, String> versions;

  /// The formats that this build reads.
  final Set<BarcodeFormat> formats;
  final int pid;
  final Duration uptime;

  /// Open connections, this app's included, and the bytes held for them.
  final int clients, bufferedBytes;
  final FrameCounts frames;
  final List<CameraStatus> cameras;
}
