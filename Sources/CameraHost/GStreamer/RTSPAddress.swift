/// An `rtsp://` or `rtsps://` address, with its login set apart.
package struct RTSPAddress: Equatable, Sendable {
  /// The address without the login.
  package var location: String
  /// These two are as they were written, so they may hold percent escapes.
  package var user: String?
  package var password: String?

  var secrets: Secrets { Secrets(inFieldsOf: location, besides: password) }

  /// Nil for text of another scheme.
  static func parse(_ text: String) throws(CameraError) -> RTSPAddress? {
    let layout = #/(?i)(?<scheme>rtsps?:\/\/)(?:(?<login>[^\/?\#]*)@)?(?<rest>.*)/#.dotMatchesNewlines()
    guard let parts = text.wholeMatch(of: layout) else { return nil }
    // Such an @ may end a password, whose first half would then be taken for the host and shown.
    guard !parts.rest.contains("@") else {
      throw .failed(
        "an rtsp:// address has an @ after a /, ? or #; in a password write those as %2F, %3F and %23, "
          + "and in a path write @ as %40")
    }
    guard let start = parts.rest.first, !"/?#:".contains(start) else {
      throw .failed("an rtsp:// address names no host")
    }
    let login = parts.login?.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false) ?? []
    return RTSPAddress(
      location: parts.scheme.lowercased() + parts.rest, user: login.first.map(String.init),
      password: login.dropFirst().first.map(String.init))
  }
}
