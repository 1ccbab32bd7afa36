// libFuzzer's way into the targets. $FUZZ_TARGET picks one, and its seeds are written to $FUZZ_CORPUS.
import FuzzTargets
import Glibc
import Posix

private let target: FuzzTarget = {
  let name = CurrentProcess.environment["FUZZ_TARGET"]
  guard let target = FuzzTarget.all.first(where: { $0.name == name }) else {
    print(FuzzTarget.all.map(\.name).joined(separator: " "))
    CurrentProcess.exit(name == nil ? 0 : 2)
  }
  return target
}()

@_cdecl("LLVMFuzzerInitialize")
public func writeSeeds(_: UnsafeRawPointer, _: UnsafeRawPointer) -> Int32 {
  do {
    let seeds = try target.seeds()
    guard let corpus = CurrentProcess.environment["FUZZ_CORPUS"] else { return 0 }
    for (index, seed) in seeds.enumerated() {
      try Descriptor.open("\(corpus)/seed-\(index)", for: .replace).write(seed)
    }
    return 0
  } catch {
    fatalError("\(error)")
  }
}

@_cdecl("LLVMFuzzerTestOneInput")
public func check(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  do {
    _ = try target.check(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
  } catch {
    fatalError("\(error)")
  }
}

// libFuzzer brings its own entry point. This one lets every ordinary build compile the driver.
#if !LIBFUZZER
  @main
  enum WithoutLibFuzzer {
    static func main() {
      print("This was built without libFuzzer; run `make fuzz`.")
      CurrentProcess.exit(2)
    }
  }
#endif
