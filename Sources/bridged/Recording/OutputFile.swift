import BridgeProtocol
import Posix

/// A file that a client has passed for a video. It was empty, and no other video goes into it meanwhile.
final class OutputFile {
  private static let inUse: Locked<Set<FileStatus.Identity>> = Locked([])

  let descriptor: Descriptor

  private let identity: FileStatus.Identity

  init(_ descriptor: Descriptor?) throws(MethodError) {
    guard let descriptor, let status = try? descriptor.status(), status.kind == .regular else {
      throw MethodError(.badArguments, "the call must carry the descriptor of a regular file, as SCM_RIGHTS")
    }
    guard descriptor.isWritableAtAnyOffset else {
      throw MethodError(.badArguments, "the file must be open for writing, and not for appending")
    }
    guard status.size == 0, Self.inUse.withLock({ $0.insert(status.identity).inserted }) else {
      throw MethodError(.badArguments, "the file is not empty, or is being recorded to; pass a new one")
    }
    self.descriptor = descriptor
    identity = status.identity
  }

  deinit { _ = Self.inUse.withLock { $0.remove(identity) } }

  var byteCount: Int { (try? descriptor.status().size) ?? 0 }
}
