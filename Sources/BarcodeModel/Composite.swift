extension Barcode {
  /// The 2D component of a GS1 composite, as it was read above a linear symbol.
  package struct Component: Equatable, Sendable {
    package struct Linear: Equatable, Sendable {
      package let format: BarcodeFormat
      package let bytes: [UInt8]

      package init(_ barcode: Barcode) {
        format = barcode.format
        bytes = barcode.bytes
      }
    }

    /// Its element strings.
    package let bytes: [UInt8]
    /// Around both parts.
    package let corners: Quad
    /// The linear symbol's value. It is set once both parts have been joined.
    package fileprivate(set) var linear: Linear?

    package init(bytes: [UInt8], corners: Quad) {
      self.bytes = bytes
      self.corners = corners
    }
  }

  /// Whether a 2D component belongs to it and was not read.
  package var lacksComponent: Bool { isLinked && component == nil }

  /// The linear symbol and its component as one, with the element strings of the first and then the second.
  var composite: Barcode? {
    guard let component else { return nil }
    let linear = gtin.map { Array("01\($0)".utf8) } ?? bytes
    let separator = Self.needsSeparator(after: linear) ? [Self.groupSeparator] : []
    var joined = respelled(as: .gs1Composite, linear + separator + component.bytes)
    joined.isGS1 = true
    joined.corners = component.corners
    joined.component?.linear = Component.Linear(self)
    return joined
  }

  private static let groupSeparator: UInt8 = 0x1d

  /// Whether the last of these element strings has no predefined length.
  private static func needsSeparator(after elements: [UInt8]) -> Bool {
    let lastField = elements.split(separator: groupSeparator, omittingEmptySubsequences: false).last ?? []
    var rest = Scalars(lastField.map(Unicode.Scalar.init))
    while let length = ApplicationIdentifier.predefinedLength(ofElement: rest) {
      rest = rest.dropFirst(length)
    }
    return !rest.isEmpty
  }
}

extension BarcodeFormat {
  /// What the linear part of a GS1 composite can be.
  package static let compositeCarriers: Set<BarcodeFormat> = [
    .ean13, .ean8, .upcA, .upcE, .code128, .dataBar, .dataBarLimited, .dataBarExpanded,
  ]
}
