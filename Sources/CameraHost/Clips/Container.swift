import Posix

/// A video file's outer structure: parts that state their own lengths. GStreamer's demuxers take the end of
/// a file for the end of its video, so only these lengths show that a file is cut short.
enum Container {
  case isoMedia, matroska, avi, ogg, flashVideo, windowsMedia, programStream

  /// As much of a part's start as tells its length. Ogg has the longest header.
  private static let headerBytes: Int = 27 + 255
  private static let transportSyncByte: UInt8 = 0x47
  /// A transport stream's packets, and those of a Blu-ray, which have a timestamp first.
  private static let transportLayouts: [(packetBytes: Int, syncOffset: Int)] = [(188, 0), (192, 4)]

  /// Whether the file ends inside one of its parts. Bytes that are no part, such as padding or a
  /// phone's trailer, end the search.
  static func isCutShort(_ file: Descriptor) throws(SystemError) -> Bool {
    let size = try file.status().size
    let head = try PartHeader(in: file, at: 0, count: ClipFormat.headBytes)
    guard let container = Container(head: head) else { return try isCutTransportStream(file, head: head) }
    var offset = 0
    var lastHeader = head
    while offset < size {
      let header = try PartHeader(in: file, at: offset, count: headerBytes)
      guard let length = container.distanceToNextPart(from: header), length > 0 else { break }
      if length > size - offset { return true }
      offset += length
      lastHeader = header
    }
    // A fragment's header is always followed by its frames.
    return container == .isoMedia && lastHeader.text(4..<8) == "moof"
  }

  private init?(head: PartHeader) {
    if Self.isoBoxes.contains(head.text(4..<8)) {
      self = .isoMedia
    } else if head.bigEndian(0..<4) == Self.ebmlHeader {
      self = .matroska
    } else if head.text(8..<12) == "AVI " {
      self = .avi
    } else if head.text(0..<4) == "OggS" {
      self = .ogg
    } else if head.text(0..<3) == "FLV" {
      self = .flashVideo
    } else if Self.asfObjects.contains(head.littleEndian(0..<4)) {
      self = .windowsMedia
    } else if head.bigEndian(0..<4) == Self.packStartCode {
      self = .programStream
    } else {
      return nil
    }
  }

  /// A part's length or, where its writer could not know that, the length of its header, so that the
  /// parts inside it are walked. Nil for bytes that begin no part.
  private func distanceToNextPart(from header: PartHeader) -> Int? {
    switch self {
    case .isoMedia: Self.boxLength(header)
    case .matroska: Self.elementLength(header)
    case .avi: Self.chunkLength(header)
    case .ogg: Self.pageLength(header)
    case .flashVideo: Self.tagLength(header)
    case .windowsMedia: Self.objectLength(header)
    case .programStream: Self.packetLength(header)
    }
  }

  private static func isCutTransportStream(_ file: Descriptor, head: PartHeader) throws(SystemError) -> Bool {
    let layout = transportLayouts.first { packetBytes, syncOffset in
      (0..<3).allSatisfy { head[syncOffset + $0 * packetBytes] == transportSyncByte }
    }
    guard let (packetBytes, syncOffset) = layout else { return false }
    let wholeBytes = head.bytesLeft - head.bytesLeft % packetBytes
    return try PartHeader(in: file, at: wholeBytes, count: packetBytes)[syncOffset] == transportSyncByte
  }
}

// MP4, MOV and 3GP.
extension Container {
  private static let isoBoxes: Set<String> = [
    "ftyp", "moov", "mdat", "moof", "mfra", "sidx", "styp", "free", "skip", "wide", "uuid", "meta", "udta",
  ]

  /// A length of 1 is followed by one of 64 bits. One of 0 means "to the end of the file".
  private static func boxLength(_ header: PartHeader) -> Int? {
    let length = header.bigEndian(0..<4)
    // Only the start of a header is left. Padding would be all zeros, and text begins with none.
    if header.count < 8 { return header[0] == 0 && length > 0 ? 8 : nil }
    guard isoBoxes.contains(header.text(4..<8)) else { return nil }
    return length == 1 ? max(16, header.bigEndian(8..<16)) : length
  }
}

// WebM and Matroska.
extension Container {
  private static let ebmlHeader: Int = 0x1a45_dfa3
  /// The elements of the top two levels, which are those with an id of four bytes, and those of a cluster.
  private static let matroskaElements: Set<Int> = [
    ebmlHeader, 0x1853_8067, 0x114d_9b74, 0x1549_a966, 0x1654_ae6b, 0x1f43_b675, 0x1c53_bb6b, 0x1941_a469,
    0x1043_a770, 0x1254_c367, 0xe7, 0xa7, 0xab, 0xa3, 0xa0, 0xec, 0xbf,
  ]

  /// An id and a size each show their width in their leading zeros. A size of all ones is unknown.
  private static func elementLength(_ header: PartHeader) -> Int? {
    let idWidth = header[0].leadingZeroBitCount + 1
    guard matroskaElements.contains(header.bigEndian(0..<idWidth)) else { return nil }
    guard header.count > idWidth else { return idWidth + 1 }
    let sizeWidth = header[idWidth].leadingZeroBitCount + 1
    guard sizeWidth <= 8 else { return nil }
    let headerLength = idWidth + sizeWidth
    let allOnes = 1 << (7 * sizeWidth) - 1
    let size = header.bigEndian(idWidth..<headerLength) & allOnes
    return size == allOnes ? headerLength : headerLength + size
  }
}

// AVI.
extension Container {
  private static let aviChunks: Set<String> = ["RIFF", "LIST", "JUNK", "idx1"]
  private static let unknownChunkSizes: Set<Int> = [0, 0xffff_ffff]

  /// A list that was written to a pipe has no size.
  private static func chunkLength(_ header: PartHeader) -> Int? {
    let name = header.text(0..<4)
    let size = header.littleEndian(4..<8)
    if name == "RIFF" || name == "LIST", unknownChunkSizes.contains(size) { return 12 }
    let isOfStream = name.utf8.count == 4 && (Int(name.prefix(2)) != nil || name.hasPrefix("ix"))
    guard isOfStream || aviChunks.contains(name) else { return nil }
    // A chunk is padded to an even length, but some writers leave that out at the end of the file.
    return 8 + size == header.bytesLeft ? 8 + size : 8 + size + size % 2
  }
}

// The rarer ones.
extension Container {
  /// The first four bytes of the GUIDs of ASF's header, data and index.
  private static let asfObjects: Set<Int> = [0x75b2_2630, 0x75b2_2636, 0x3300_0890]
  private static let packStartCode: Int = 0x1ba
  /// Sound, video and script data.
  private static let flashTags: Set<UInt8> = [8, 9, 18]

  /// An Ogg page's header ends in a count of segments, and the length of each.
  private static func pageLength(_ header: PartHeader) -> Int? {
    guard header.text(0..<4) == "OggS" else { return nil }
    let table = 27..<27 + Int(header[26])
    return table.reduce(table.upperBound) { $0 + Int(header[$1]) }
  }

  /// FLV's header, and each of its tags, is followed by four bytes that repeat its length.
  private static func tagLength(_ header: PartHeader) -> Int? {
    if header.text(0..<3) == "FLV" { return header.bigEndian(5..<9) + 4 }
    return flashTags.contains(header[0]) ? 11 + header.bigEndian(1..<4) + 4 : nil
  }

  private static func objectLength(_ header: PartHeader) -> Int? {
    asfObjects.contains(header.littleEndian(0..<4)) ? header.littleEndian(16..<24) : nil
  }

  /// A pack's header has one length in MPEG-1, and another, with stuffing, in MPEG-2.
  private static func packetLength(_ header: PartHeader) -> Int? {
    switch header.bigEndian(0..<4) {
    case packStartCode: header[4] >> 6 == 1 ? 14 + Int(header[13] & 7) : 12
    case packStartCode + 1...0x1ff: 6 + header.bigEndian(4..<6)
    default: nil
    }
  }
}
