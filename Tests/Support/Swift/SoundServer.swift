import Glibc
import Posix

/// A real PulseAudio server that reaches no device. Releasing it kills it.
public final class SoundServer {
  /// What stands in for the default microphone.
  public enum Source {
    /// A null sink's monitor.
    case silence
    /// The same, with a tone playing.
    case tone
    /// Whatever is written to `pipePath`: mono, 16 bits, 48 kHz.
    case pipe
  }

  public let folder: TemporaryFolder

  private let source: Source
  private var program: Program?

  public var pipePath: String { folder["microphone"] }

  /// Leads a program to this server, and to no other source of sound.
  public var environment: [String: String] {
    [
      "PULSE_SERVER": "unix:\(folder["pulse.sock"])", "PULSE_COOKIE": folder["cookie"],
      "PIPEWIRE_REMOTE": folder["no-pipewire"], "ALSA_CONFIG_PATH": "/dev/null",
    ]
  }

  /// How many streams listen to the microphone.
  public var listenerCount: Int {
    get throws {
      try Program.run(["pactl", "list", "short", "source-outputs"], environment: environment).lines.count
    }
  }

  public init(_ source: Source) throws {
    self.source = source
    folder = try TemporaryFolder()
    try start()
  }

  public func start() throws {
    // Left to rewind, a null sink works two seconds ahead.
    let nullSink = "module-null-sink norewinds=1"
    let microphone =
      switch source {
      case .silence: [nullSink]
      case .tone: [nullSink, "module-sine frequency=1000"]
      case .pipe: ["module-pipe-source file=\(pipePath) format=s16le rate=48000 channels=1"]
      }
    let socket = "module-native-protocol-unix socket=\(folder["pulse.sock"]) auth-anonymous=1"
    let server = try Program(
      [
        "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no",
        "--high-priority=no",
      ] + (microphone + [socket]).map { "--load=\($0)" },
      environment: [
        "HOME": folder.path, "XDG_RUNTIME_DIR": folder.path, "XDG_CONFIG_HOME": folder.path,
        "DBUS_SESSION_BUS_ADDRESS": "unix:path=\(folder["no-bus"])",
      ])
    program = server
    try waitUntil("PulseAudio to listen; it said: \(server.errors)") {
      try Program.run(["pactl", "info"], environment: environment).wait() == .exited(0)
    }
  }

  public func stop() {
    program = nil
    unlink(folder["pulse.sock"])
  }
}
