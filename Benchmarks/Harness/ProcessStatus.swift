import Posix

/// One field of a process's status in /proc. Nil for a process that has gone.
func processStatus(_ field: String, of id: Int32) -> String? {
  let status = (try? Descriptor.open("/proc/\(id)/status").readToEnd(limit: 1 << 20)) ?? []
  let line = String(decoding: status, as: UTF8.self).split(separator: "\n").first {
    $0.hasPrefix(field + ":")
  }
  return line?.split(separator: "\t").last.map(String.init)
}
