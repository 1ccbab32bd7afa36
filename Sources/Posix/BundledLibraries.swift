/// The libraries that came with this program, as opposed to the machine's.
@MainActor
public enum BundledLibraries {
  private static var held: [Descriptor] = []

  /// Lets this process start ``CurrentProcess/executable`` even after its folder is deleted or replaced. It holds
  /// the libraries open, and has its children preload those, so that the loader looks for none of their names.
  /// Call it before starting any thread.
  public static func holdForChildren() {
    guard let program = FileSystem.resolve(CurrentProcess.executable) else { return }
    // The loader puts the program's folder in the place of `$ORIGIN`, and leaves any ".." after it.
    let origin = FileSystem.parent(of: program) + "/"
    held = SharedLibrary.loadedPaths.filter { $0.hasPrefix(origin) }.compactMap { try? Descriptor.open($0) }
    guard !held.isEmpty else { return }
    let usersOwn: [String] = CurrentProcess.environment["LD_PRELOAD"].map { [$0] } ?? []
    let preloads = usersOwn + held.map(\.pathForChildren)
    CurrentProcess.setVariable("LD_PRELOAD", to: preloads.joined(separator: ":"))
  }
}
