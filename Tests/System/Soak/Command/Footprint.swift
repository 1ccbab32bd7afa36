import TestSupport

/// What a process holds.
struct Footprint: CustomStringConvertible {
  let descriptors: Int
  let sharedMappings: Int
  let threads: Int
  /// Private memory, resident or swapped. The rings have a fixed size, and count as mappings.
  let memoryKiB: Int

  init(of process: ProcessEntry) throws {
    descriptors = process.openFiles.count
    threads = process.threadCount
    sharedMappings = try readText("/proc/\(process.id)/maps").split(separator: "\n").count {
      $0.contains("/memfd:")
    }
    let sizes = try readText("/proc/\(process.id)/status").split(separator: "\n")
      .filter { $0.hasPrefix("RssAnon:") || $0.hasPrefix("VmSwap:") }.compactMap {
        Int($0.filter(\.isNumber))
      }
    guard !sizes.isEmpty, descriptors > 0 else {
      throw TestFailure("process \(process.id) has ended, or may not be inspected")
    }
    memoryKiB = sizes.reduce(0, +)
  }

  func holdsMoreHandles(than other: Footprint) -> Bool {
    descriptors > other.descriptors || sharedMappings > other.sharedMappings || threads > other.threads
  }

  var description: String {
    "\(descriptors) descriptors, \(sharedMappings) shared mappings, \(threads) threads, \(memoryKiB) KiB"
  }
}
