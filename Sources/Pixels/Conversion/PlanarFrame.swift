import CImaging

/// A frame as separate planes of Y, U and V, the form in which it is cheapest to scale.
struct PlanarFrame {
  /// `gray`, `yuv420`, `yuv422` or `yuv444`.
  let encoding: RawFrame.Encoding
  let colorimetry: RawFrame.Colorimetry
  let luma: PixelView
  /// Nil for grey.
  let chroma: (u: PixelView, v: PixelView)?

  /// Planes that are yet to be filled, with the chroma in `space`.
  init(
    _ encoding: RawFrame.Encoding, colorimetry: RawFrame.Colorimetry, luma: PixelView, space: Scratch<UInt8>
  ) {
    self.encoding = encoding
    self.colorimetry = colorimetry
    self.luma = luma
    guard encoding != .gray else {
      chroma = nil
      return
    }
    let size = encoding.extent(ofPlane: 1, for: luma.size)
    let base = space.take(2 * size.area)
    chroma = (
      PixelView(base, size: size, format: .gray), PixelView(base + size.area, size: size, format: .gray)
    )
  }

  /// The planes of a complete frame that already has this form.
  init(_ frame: RawFrame, luma: PixelView) {
    func view(_ plane: RawFrame.Plane) -> PixelView? {
      let size = frame.encoding.extent(ofPlane: 1, for: frame.size)
      return plane.bytes.start.map { PixelView($0, size: size, format: .gray, stride: plane.stride) }
    }
    encoding = frame.encoding
    colorimetry = frame.colorimetry
    self.luma = luma
    if let u = view(frame.planes.1), let v = view(frame.planes.2) { chroma = (u, v) } else { chroma = nil }
  }

  /// Averages each plane into that of a smaller frame of the same encoding.
  func shrink(into target: PlanarFrame) {
    luma.shrink(into: target.luma)
    guard let chroma, let smaller = target.chroma else { return }
    chroma.u.shrink(into: smaller.u)
    chroma.v.shrink(into: smaller.v)
  }

  /// Writes the colours to a view of the same size.
  func color(_ rgba: PixelView) {
    guard let (u, v) = chroma else {
      if colorimetry.isFullRange { return luma.copy(to: rgba) }
      I400ToARGB(luma.base, luma.stride32, rgba.base, rgba.stride32, rgba.width32, rgba.height32)
      return
    }
    let convert =
      encoding == .yuv420 ? I420ToARGBMatrix : encoding == .yuv422 ? I422ToARGBMatrix : I444ToARGBMatrix
    _ = convert(
      luma.base, luma.stride32, v.base, v.stride32, u.base, u.stride32, rgba.base, rgba.stride32,
      colorimetry.exchangedConstants, rgba.width32, rgba.height32)
  }
}

extension RawFrame.Colorimetry {
  var exchangedConstants: UnsafePointer<YuvConstants>? {
    switch matrix {
    case .bt601: cimaging_yvu_601(isFullRange ? 1 : 0)
    case .bt709: cimaging_yvu_709(isFullRange ? 1 : 0)
    case .bt2020: cimaging_yvu_2020(isFullRange ? 1 : 0)
    }
  }
}
