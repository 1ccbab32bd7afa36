import CGStreamer

/// One reference to a `GObject`, such as an element or a device.
final class GObject {
  let handle: Handle

  /// Takes over a reference.
  init?(_ handle: Handle?) {
    guard let handle else { return nil }
    self.handle = handle
  }

  /// Takes over a list, and its references.
  static func all(in list: UnsafeMutablePointer<CGList>?) -> [GObject] {
    guard let list else { return [] }
    defer { GLib.listFree(list) }
    return sequence(first: list) { $0.pointee.next }.compactMap { GObject($0.pointee.data) }
  }

  deinit { GLib.unref(handle) }

  /// Sets a string property to exactly this text. Nothing in it is syntax.
  func set(_ property: String, toString text: String) {
    withValue(of: property) { value in
      GLib.valueSetString(value, text)
      GLib.setProperty(handle, property, value)
    }
  }

  /// Sets a property of any type as `gst-launch-1.0` would. One that the object lacks is passed over.
  func set(_ property: String, parsing text: String) { Gst.setFromText(handle, property, text) }

  func has(_ property: String) -> Bool { specification(of: property) != nil }

  /// A property's value as text, or nil if the object has no such property.
  func text(of property: String) -> String? {
    var text: String?
    withValue(of: property) { value in
      GLib.getProperty(handle, property, value)
      text = String(taking: Gst.serialize(value))
    }
    return text
  }

  @discardableResult
  func setState(_ state: Gst.State) -> Gst.StateChange {
    Gst.StateChange(rawValue: Gst.setState(handle, state.rawValue)) ?? .failure
  }

  private func specification(of property: String) -> UnsafePointer<CGParamSpec>? {
    // An object begins with a pointer to its class.
    GLib.findProperty(handle.load(as: Handle.self), property)
  }

  private func withValue(of property: String, _ body: (GLib.Value) -> Void) {
    guard let specification = specification(of: property) else { return }
    var value = CGValue()
    _ = GLib.valueInit(&value, specification.pointee.value_type)
    body(&value)
    GLib.valueUnset(&value)
  }
}
