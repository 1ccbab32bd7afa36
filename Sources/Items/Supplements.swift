/// What belongs to a linear symbol and is not read with it in every frame.
package struct Supplements: Hashable {
  var addOn: String?
  /// The 2D component of a GS1 composite.
  var component: [UInt8]?

  var isEmpty: Bool { addOn == nil && component == nil }

  /// Whether both can be reads of one symbol.
  func agree(with other: Supplements) -> Bool { joined(with: other) == other.joined(with: self) }

  /// With what only `other` has.
  func joined(with other: Supplements) -> Supplements {
    Supplements(addOn: addOn ?? other.addOn, component: component ?? other.component)
  }

  /// Whether `other` has something that these have not.
  package func lack(anyOf other: Supplements) -> Bool { joined(with: other) != self }
}

extension Barcode {
  package var supplements: Supplements { Supplements(addOn: addOn, component: component?.bytes) }
}
