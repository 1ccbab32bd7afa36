import CPosix
import Glibc

/// Libraries that are loaded at run time, and stay loaded.
public enum SharedLibrary {
  /// Makes a library's symbols available to `function(named:)`, and says whether it could. Wraps `dlopen`.
  public static func load(_ name: String) -> Bool { dlopen(name, RTLD_LAZY | RTLD_GLOBAL) != nil }

  /// A C function of any loaded library. `Function` must be its `@convention(c)` type. Wraps `dlsym`.
  public static func function<Function>(named name: String) -> Function? {
    dlsym(nil, name).map { unsafeBitCast($0, to: Function.self) }
  }

  /// The same, for a function that every supported version of a loaded library has.
  public static func bind<Function>(_ name: String) -> Function {
    guard let function: Function = function(named: name) else { preconditionFailure("\(name) is not loaded") }
    return function
  }

  /// The file of the loaded library that has this symbol. Wraps `dladdr`.
  public static func path(ofSymbol name: String) -> String? {
    dlsym(nil, name).flatMap { cposix_library_path($0) }.map { String(cString: $0) }
  }

  /// The paths by which the loaded libraries were found, in their order. Call it before starting any thread.
  static var loadedPaths: [String] {
    var paths: [String] = []
    while let path = cposix_loaded_path(Int32(paths.count)) { paths.append(String(cString: path)) }
    return paths
  }
}
