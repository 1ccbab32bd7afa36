import CV4L2
import Posix

extension V4L2Device {
  /// These end the lists that a faulty driver would never end.
  private static let maxControls: Int = 1024
  private static let maxFaultyQueries: Int = 64
  private static let maxChoices: Int = 256

  var facing: CameraDescription.Facing {
    switch try? exchange(CV4L2_G_EXT_CTRLS, id: CV4L2_CAMERA_ORIENTATION, isWide: false) {
    case Int(V4L2_CAMERA_ORIENTATION_FRONT): .front
    case Int(V4L2_CAMERA_ORIENTATION_BACK): .back
    default: .external
    }
  }

  /// The controls that hold one number. Strings, bit masks and arrays are left out.
  func controls() throws(CameraError) -> [Control] {
    var controls: [Control] = []
    var (after, faults): (UInt32, Int) = (0, 0)
    for _ in 0..<Self.maxControls where faults < Self.maxFaultyQueries {
      do {
        let next = try query(after | V4L2_CTRL_FLAG_NEXT_CTRL)
        guard next.id > after else { break }
        after = next.id
        if let control = control(next) { controls.append(control) }
      } catch {
        if error.code == .noDevice { throw .missing }
        if error.code == .invalid || error.code == .unknownRequest { break }
        // A webcam can fail the query for one control, and still have others beyond it.
        (after, faults) = (after &+ 1, faults + 1)
      }
    }
    return ControlNames.name(controls)
  }

  /// Asks anew, since setting one control changes this for others.
  func isActive(_ control: Control) -> Bool { (try? query(control.id))?.isInactive != true }

  func set(_ control: Control, to value: Int) throws(CameraError) {
    do {
      let isWide = try query(control.id).type == V4L2_CTRL_TYPE_INTEGER64.rawValue
      try exchange(CV4L2_S_EXT_CTRLS, id: control.id, isWide: isWide, value: value)
    } catch {
      throw error.code == .noDevice ? .missing : .failed("\(path) refused \(control.name): \(error.code)")
    }
  }

  /// Does nothing unless the device has a torch that is on.
  func turnTorchOff() {
    let mode = try? exchange(CV4L2_G_EXT_CTRLS, id: CV4L2_FLASH_LED_MODE, isWide: false)
    guard mode == Int(V4L2_FLASH_LED_MODE_TORCH.rawValue),
      let torch = try? controls().first(where: \.isLitTorch), case .toggle(let off, _) = torch.kind
    else { return }
    try? set(torch, to: off)
  }

  private func query(_ id: UInt32) throws(SystemError) -> v4l2_query_ext_ctrl {
    var query = v4l2_query_ext_ctrl()
    query.id = id
    try request(CV4L2_QUERY_EXT_CTRL, &query, to: "query a control")
    return query
  }

  private func control(_ query: v4l2_query_ext_ctrl) -> Control? {
    guard !query.has(V4L2_CTRL_FLAG_DISABLED | V4L2_CTRL_FLAG_HAS_PAYLOAD), query.minimum <= query.maximum
    else { return nil }
    let (type, range) = (
      v4l2_ctrl_type(query.type), Int(clamping: query.minimum)...Int(clamping: query.maximum)
    )
    let kind: Control.Kind
    switch type {
    case V4L2_CTRL_TYPE_INTEGER, V4L2_CTRL_TYPE_INTEGER64:
      kind = .integer(range, step: max(1, Int(clamping: query.step)))
    case V4L2_CTRL_TYPE_BOOLEAN: kind = .toggle(off: 0, on: 1)
    case V4L2_CTRL_TYPE_MENU, V4L2_CTRL_TYPE_INTEGER_MENU: kind = .menu(choices(of: query, in: range))
    case V4L2_CTRL_TYPE_BUTTON: kind = .button
    default: return nil
    }
    let isReadable = kind != .button && !query.has(V4L2_CTRL_FLAG_WRITE_ONLY)
    let isWide = type == V4L2_CTRL_TYPE_INTEGER64
    return Control(
      id: query.id, name: "", label: Self.text(query.name), kind: kind,
      value: isReadable ? try? exchange(CV4L2_G_EXT_CTRLS, id: query.id, isWide: isWide) : nil,
      defaultValue: Int(clamping: query.default_value), isReadOnly: query.has(V4L2_CTRL_FLAG_READ_ONLY),
      isInactive: query.isInactive)
  }

  /// A menu may have gaps.
  private func choices(of query: v4l2_query_ext_ctrl, in range: ClosedRange<Int>) -> [Control.Choice] {
    range.clamped(to: 0...Self.maxChoices - 1).compactMap { index in
      var item = v4l2_querymenu()
      (item.id, item.index) = (query.id, UInt32(index))
      guard answers(CV4L2_QUERYMENU, &item) else { return nil }
      let isNamed = query.type == V4L2_CTRL_TYPE_MENU.rawValue
      return Control.Choice(value: index, label: isNamed ? Self.text(item.name) : "\(item.value)")
    }
  }

  @discardableResult
  private func exchange(_ code: UInt, id: UInt32, isWide: Bool, value: Int = 0) throws(SystemError) -> Int {
    let control = UnsafeMutablePointer<v4l2_ext_control>.allocate(capacity: 1)
    defer { control.deallocate() }
    control.initialize(to: v4l2_ext_control())
    control.pointee.id = id
    if isWide {
      control.pointee.value64 = Int64(value)
    } else {
      control.pointee.value = Int32(clamping: value)
    }
    var list = v4l2_ext_controls()
    (list.count, list.controls) = (1, control)
    try request(code, &list, to: "use a control")
    return isWide ? Int(clamping: control.pointee.value64) : Int(control.pointee.value)
  }
}

extension v4l2_query_ext_ctrl {
  fileprivate func has(_ flag: Int32) -> Bool { flags & UInt32(flag) != 0 }

  /// A grabbed control is locked for as long as the device streams.
  fileprivate var isInactive: Bool { has(V4L2_CTRL_FLAG_INACTIVE | V4L2_CTRL_FLAG_GRABBED) }
}
