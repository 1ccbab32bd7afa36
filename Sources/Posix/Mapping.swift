import CPosix
import Glibc

/// Mapped memory, unmapped when the last reference goes. Its users order their own accesses.
public final class Mapping: @unchecked Sendable {
  public let base: UnsafeMutableRawPointer
  public let size: Int

  /// Maps a file so that other processes' changes show. Wraps `mmap`.
  public init(_ file: Descriptor, size: Int, writable: Bool) throws(SystemError) {
    let protection = writable ? PROT_READ | PROT_WRITE : PROT_READ
    guard let address = mmap(nil, size, protection, MAP_SHARED, file.rawValue, 0), address != MAP_FAILED
    else { throw SystemError(.init(rawValue: errno), "map \(size) bytes") }
    base = address
    self.size = size
  }

  deinit { munmap(base, size) }

  public var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: base, count: size) }
}

/// Promises that the kernel keeps about a memory file.
public struct Seals: OptionSet, Sendable {
  public let rawValue: Int32
  public init(rawValue: Int32) { self.rawValue = rawValue }

  public static let noMoreSeals: Seals = Seals(rawValue: cposix_seal_seal)
  public static let fixedSize: Seals = Seals(rawValue: cposix_seal_shrink | cposix_seal_grow)
  /// Only mappings that already exist can write.
  public static let noNewWriters: Seals = Seals(rawValue: cposix_seal_future_write)
}

extension Descriptor {
  /// A zeroed file in memory, whose pages cost nothing until touched. Wraps `memfd_create`.
  public static func memoryFile(named name: String, size: Int = 0) throws(SystemError) -> Descriptor {
    let file = Descriptor(owning: try systemCall("create shared memory") { cposix_memfd_create(name) })
    try systemCall("size shared memory") { ftruncate(file.rawValue, off_t(size)) }
    return file
  }

  /// Wraps `F_ADD_SEALS`.
  public func seal(_ seals: Seals) throws(SystemError) {
    try systemCall("seal shared memory") { cposix_add_seals(rawValue, seals.rawValue) }
  }

  /// Wraps `F_GET_SEALS`.
  public func seals() throws(SystemError) -> Seals {
    Seals(rawValue: try systemCall("read the seals") { cposix_get_seals(rawValue) })
  }
}
