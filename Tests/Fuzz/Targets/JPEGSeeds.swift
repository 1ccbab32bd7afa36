import CImaging

/// A JPEG of 9×8 pixels.
func smallJPEG(isGray: Bool) throws -> [UInt8] {
  let encoder = tjInitCompress()
  var (file, count): (UnsafeMutablePointer<UInt8>?, UInt) = (nil, 0)
  defer {
    tjFree(file)
    tjDestroy(encoder)
  }
  let sampling = Int32((isGray ? TJSAMP_GRAY : TJSAMP_422).rawValue)
  let status = tjCompress2(
    encoder, [UInt8].ramp(9 * 8 * 3), 9, 0, 8, TJPF_RGB.rawValue, &file, &count, sampling, 50, 0)
  try promise("libturbojpeg writes a seed", status == 0)
  return Array(UnsafeBufferPointer(start: file, count: Int(count)))
}

/// `jpeg` with an EXIF segment that holds `data`.
func withMetadata(_ data: [UInt8], in jpeg: [UInt8]) -> [UInt8] {
  let body = [UInt8]("Exif\0\0") + data
  return [[0xff, 0xd8, 0xff, 0xe1], [UInt8](body.count + 2, bytes: 2), body, Array(jpeg[2...])].flatMap(
    \.self)
}
