import CPictures
import Glibc

/// libtiff's hold on a file in memory, with what it has complained of.
final class TIFFFile {
  /// The first of each kind since `forgetComplaints`.
  struct Complaints {
    var error: String?
    /// The codecs only warn when their data ends early, and leave the rest of the page blank.
    var earlyEnd: String?
    /// In fax data an early end can be that of one line. This is the end of all of it.
    var endOfFile: String?

    fileprivate mutating func note(_ message: UnsafePointer<CChar>, isError: Bool) {
      if isError { error = error ?? String(cString: message) }
      if strstr(message, "remature") != nil { earlyEnd = earlyEnd ?? String(cString: message) }
      if strstr(message, "Premature EOF") != nil { endOfFile = endOfFile ?? String(cString: message) }
    }
  }

  let handle: OpaquePointer

  // libtiff keeps both addresses.
  private let source: UnsafeMutablePointer<CPicturesTIFFSource>
  private let log: UnsafeMutablePointer<Complaints>

  /// Reads the first directory.
  init(_ file: UnsafeRawBufferPointer, maxAllocation: Int) throws(ImageError) {
    let log = UnsafeMutablePointer<Complaints>.allocate(capacity: 1)
    log.initialize(to: Complaints())
    let source = UnsafeMutablePointer<CPicturesTIFFSource>.allocate(capacity: 1)
    source.initialize(
      to: CPicturesTIFFSource(
        bytes: file.start, size: UInt64(file.count), offset: 0,
        complain: { context, isError, message in
          guard let context, let message else { return }
          context.assumingMemoryBound(to: Complaints.self).pointee.note(message, isError: isError)
        }, context: log))
    guard let handle = cpictures_tiff_open(source, Int64(maxAllocation)) else {
      let fault = log.move().error ?? "the first page cannot be found"
      log.deallocate()
      source.deallocate()
      throw .damaged("TIFF: \(fault)")
    }
    self.handle = handle
    self.source = source
    self.log = log
  }

  deinit {
    TIFFClose(handle)
    source.deallocate()
    log.deinitialize(count: 1).deallocate()
  }

  var fields: CPicturesTIFFFields { cpictures_tiff_fields(handle) }
  var complaints: Complaints { log.pointee }

  func forgetComplaints() { log.pointee = Complaints() }

  /// The error for a call that has failed.
  func damage(otherwise fault: String) -> ImageError { .damaged("TIFF: \(complaints.error ?? fault)") }
}

extension CPicturesTIFFFields {
  var size: PixelSize { PixelSize(width: Int(width), height: Int(height)) }
  var isTiled: Bool { tile_width > 0 }

  /// The size of a tile or a strip.
  var blockSize: PixelSize {
    isTiled
      ? PixelSize(width: Int(tile_width), height: Int(tile_height))
      : PixelSize(width: Int(width), height: Int(min(rows_per_strip, height)))
  }
}
