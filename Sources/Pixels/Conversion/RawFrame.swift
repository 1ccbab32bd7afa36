/// A frame as its source delivers it, in the source's memory.
public struct RawFrame {
  public enum Encoding: CaseIterable, Sendable {
    case yuyv, uyvy, nv12
    /// Three planes, with chroma halved both ways, across only, or not at all.
    case yuv420, yuv422, yuv444
    case gray, rgb, bgr, rgba, jpeg
  }

  /// How YUV turns into RGB.
  public struct Colorimetry: Equatable, Sendable {
    public enum Matrix: CaseIterable, Sendable { case bt601, bt709, bt2020 }

    public var matrix: Matrix
    /// Whether luma spans 0 to 255 rather than 16 to 235.
    public var isFullRange: Bool

    public init(matrix: Matrix = .bt601, isFullRange: Bool = false) {
      self.matrix = matrix
      self.isFullRange = isFullRange
    }
  }

  public struct Plane {
    public var bytes: UnsafeRawBufferPointer
    public var stride: Int

    public init(_ bytes: UnsafeRawBufferPointer, stride: Int) {
      self.bytes = bytes
      self.stride = stride
    }
  }

  public let encoding: Encoding
  public let size: PixelSize
  public let colorimetry: Colorimetry
  /// In the order Y, U, V. Those the encoding does not have are empty.
  let planes: (Plane, Plane, Plane)

  /// A frame whose planes lie apart. `plane` is asked for each by index.
  public init(_ encoding: Encoding, size: PixelSize, colorimetry: Colorimetry, plane: (Int) -> Plane) {
    self.encoding = encoding
    self.size = size
    self.colorimetry = colorimetry
    func take(_ index: Int) -> Plane {
      index < encoding.planeCount
        ? plane(index) : Plane(UnsafeRawBufferPointer(start: nil, count: 0), stride: 0)
    }
    planes = (take(0), take(1), take(2))
  }

  /// A frame whose planes follow one another. `stride` is the first plane's; rows are tight without it.
  public init(
    _ encoding: Encoding, size: PixelSize, colorimetry: Colorimetry = Colorimetry(),
    bytes: UnsafeRawBufferPointer, stride: Int? = nil
  ) {
    var rest = bytes[...]
    self.init(encoding, size: size, colorimetry: colorimetry) { index in
      let extent = encoding.extent(ofPlane: index, for: size)
      let isHalved = index > 0 && (encoding == .yuv420 || encoding == .yuv422)
      let stride = max(extent.width, (stride ?? 0) / (isHalved ? 2 : 1))
      defer { rest = rest.dropFirst(stride * extent.height) }
      return Plane(UnsafeRawBufferPointer(rebasing: rest), stride: stride)
    }
  }

  /// A frame that is already grey or RGBA.
  public init(_ view: PixelView) {
    self.init(
      view.format == .gray ? .gray : .rgba, size: view.size, colorimetry: Colorimetry(isFullRange: true),
      bytes: UnsafeRawBufferPointer(
        start: view.base, count: view.stride * (view.height - 1) + view.width * view.format.rawValue),
      stride: view.stride)
  }

  /// Whether every row that the size promises is there.
  var isComplete: Bool {
    func holds(_ plane: Plane, _ index: Int) -> Bool {
      guard index < encoding.planeCount else { return true }
      let extent = encoding.extent(ofPlane: index, for: size)
      return plane.stride >= extent.width && plane.stride <= Int32.max
        && plane.bytes.count >= max(1, plane.stride * (extent.height - 1) + extent.width)
    }
    return holds(planes.0, 0) && holds(planes.1, 1) && holds(planes.2, 2)
  }
}

extension RawFrame.Encoding {
  public var planeCount: Int {
    switch self {
    case .nv12: 2
    case .yuv420, .yuv422, .yuv444: 3
    default: 1
    }
  }

  /// The bytes in one frame with tight rows. A JPEG has no fixed count, and gives 0.
  public func byteCount(for size: PixelSize) -> Int {
    (0..<planeCount).reduce(0) { $0 + extent(ofPlane: $1, for: size).area }
  }

  /// A plane's bytes in a row, and its rows.
  func extent(ofPlane index: Int, for size: PixelSize) -> PixelSize {
    let half = PixelSize(width: (size.width + 1) / 2, height: (size.height + 1) / 2)
    return switch self {
    case .yuyv, .uyvy: PixelSize(width: half.width * 4, height: size.height)
    case .nv12 where index > 0: PixelSize(width: half.width * 2, height: half.height)
    case .yuv420 where index > 0: half
    case .yuv422 where index > 0: PixelSize(width: half.width, height: size.height)
    case .nv12, .yuv420, .yuv422, .yuv444, .gray: size
    case .rgb, .bgr: PixelSize(width: size.width * 3, height: size.height)
    case .rgba: PixelSize(width: size.width * 4, height: size.height)
    case .jpeg: PixelSize(width: 0, height: 1)
    }
  }
}
