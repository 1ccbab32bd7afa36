import CImaging

/// Writes JPEG through libturbojpeg.
public enum JPEGEncoder {
  /// `quality` runs from 1 to 100.
  public static func encode(_ image: Image, quality: Int) throws(ImageError) -> [UInt8] {
    let handle = tjInitCompress()
    var file: UnsafeMutablePointer<UInt8>?
    var count: UInt = 0
    defer {
      tjFree(file)
      tjDestroy(handle)
    }
    let (format, sampling) = image.format == .gray ? (TJPF_GRAY, TJSAMP_GRAY) : (TJPF_RGBA, TJSAMP_420)
    let status = image.withView { view in
      tjCompress2(
        handle, view.base, view.width32, view.stride32, view.height32, format.rawValue, &file, &count,
        Int32(sampling.rawValue), Int32(quality), TJFLAG_ACCURATEDCT)
    }
    guard status == 0 else { throw .damaged(String(cString: tjGetErrorStr2(handle))) }
    return Array(UnsafeBufferPointer(start: file, count: Int(count)))
  }
}
