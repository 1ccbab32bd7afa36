/// Tells a face-unlock sensor from a camera that shows visible light. No driver says which it is.
enum Infrared {
  private static let greyFormats: Set<String> = ["GREY", "Y8I", "Y10", "Y10B", "Y10P", "Y12", "Y12I", "Y16"]

  /// Most offer nothing but grey. Those that offer MJPEG or YUYV, as a ThinkPad T480's does, say it in
  /// their names.
  static func isSuggested(byName name: String, formats: [String] = []) -> Bool {
    if !formats.isEmpty, formats.allSatisfy(greyFormats.contains) { return true }
    let words = name.lowercased().split { !$0.isLetter && !$0.isNumber }
    // An "IR-cut" or "RGB-IR" camera is a colour camera.
    if words.contains("cut") || words.contains("rgb") { return false }
    return words.contains("ir") || words.contains("infrared")
  }
}
