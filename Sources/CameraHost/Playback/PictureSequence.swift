import Pixels
import Posix

/// One picture, or a folder's pictures in the order of their names, one a frame.
final class PictureSequence: Playback {
  private static let extensions: Set<String> = [
    "png", "jpg", "jpeg", "webp", "pnm", "pbm", "pgm", "ppm", "tif", "tiff", "gif", "bmp",
  ]
  private static let maxFileBytes: Int = 1 << 30
  /// Pictures beyond this much are decoded each time that they come round.
  private static let cacheBytes: Int = 128 << 20

  let size: PixelSize
  let framesPerSecond: Double = defaultFramesPerSecond

  private let paths: [String]
  private var cache: [Int: Image]
  private var cachedBytes: Int
  private var index: Int = 0

  init(path: String) throws(CameraError) {
    if try CameraError.wrapping(FileSystem.status(path), path: path).kind == .folder {
      let names = try CameraError.wrapping(FileSystem.names(in: path), path: path)
      paths = names.filter { Self.extensions.contains(FileSystem.fileExtension(of: $0)) }.map {
        "\(path)/\($0)"
      }
    } else {
      paths = [path]
    }
    guard let firstPath = paths.first else {
      throw .failed("\(path) holds no \(Image.formatNames) picture")
    }
    let first = try Self.load(firstPath)
    (size, cache, cachedBytes) = (first.size, [0: first], first.pixels.count)
  }

  func withNextFrame(_ body: (RawFrame) -> Void) {
    defer { index = (index + 1) % paths.count }
    guard let image = cache[index] ?? (try? Self.load(paths[index])) else { return }
    if cache[index] == nil, cachedBytes + image.pixels.count <= Self.cacheBytes {
      cache[index] = image
      cachedBytes += image.pixels.count
    }
    image.withView { body(RawFrame($0)) }
  }

  private static func load(_ path: String) throws(CameraError) -> Image {
    let file = try CameraError.wrapping(Descriptor.open(path).readToEnd(limit: maxFileBytes), path: path)
    do { return try Image(decoding: file, as: .rgba) } catch { throw .failed("\(path): \(error)") }
  }
}
