import Documents
import Pixels
import Posix

/// The picture file that a worker is part of the way through, so that the next page costs only itself.
final class OpenPicture {
  /// Held so that no other file can get its identity.
  private var file: Descriptor?
  private var reader: PageReader?
  private let bytes: Scratch<UInt8> = Scratch()

  /// A reader whose next page is this one. It lasts until the next call.
  func reader(of file: Descriptor, before page: Int) throws -> PageReader {
    let status = try file.status()
    if let reader, reader.number < page, try self.file?.status().isSameFile(as: status) == true {
      reader.skip(to: page)
      return reader
    }
    close()
    guard status.size <= Worker.maxFileBytes else {
      throw Failure("the file is larger than \(Worker.maxFileBytes >> 30) GiB")
    }
    let room = UnsafeMutableRawBufferPointer(start: bytes.take(status.size), count: status.size)
    let count = try file.read(into: room, at: 0)
    let reader = try Self.open(UnsafeRawBufferPointer(rebasing: room[..<count]))
    reader.skip(to: page)
    self.file = file
    self.reader = reader
    return reader
  }

  /// Lets go of a file that has no more pages.
  func closeIfFinished() {
    if reader?.hasPage != true { close() }
  }

  private static func open(_ file: UnsafeRawBufferPointer) throws -> PageReader {
    if let format = DocumentFormat(of: file) { return try format.reader(of: file) }
    do {
      return try PageReader(file)
    } catch {
      guard error == .unsupportedFormat(nil) else { throw error }
      throw Failure("\(error), nor a \(DocumentFormat.names)")
    }
  }

  private func close() {
    reader = nil
    file = nil
  }
}
