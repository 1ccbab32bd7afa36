import CV4L2
import Testing

@testable import CameraHost

struct ControlTests {
  private func number(_ id: UInt32, _ label: String) -> Control {
    Control(id: id, name: "", label: label, kind: .integer(0...9, step: 1), value: 5, defaultValue: 5)
  }

  private func menu(_ id: UInt32, _ label: String, of values: [Int], at value: Int) -> Control {
    let choices = values.map { Control.Choice(value: $0, label: "Choice \($0)") }
    return Control(id: id, name: "", label: label, kind: .menu(choices), value: value, defaultValue: value)
  }

  @Test func everyControlGetsANameOfItsOwn() {
    let controls = [
      number(CV4L2_EXPOSURE, "Exposure"), number(CV4L2_EXPOSURE_ABSOLUTE, "Exposure Time, Absolute"),
      number(1, "Power Line Frequency"), number(2, "LED1 (Mode)"), number(3, "--"), number(4, ""),
    ]
    #expect(
      ControlNames.name(controls).map(\.name) == [
        "exposure2", "exposure", "powerLineFrequency", "led1Mode", "control", "control2",
      ])
  }

  @Test func menuIsASwitchOnlyIfItHasBothStates() {
    let named = ControlNames.name([
      menu(CV4L2_EXPOSURE_AUTO, "Auto Exposure", of: [0, 1, 2, 3], at: 3),
      menu(CV4L2_FLASH_LED_MODE, "LED Mode", of: [0, 1], at: 0),
    ])
    #expect(named.map(\.name) == ["autoExposure", "ledMode"])
    #expect(named[0].kind == .toggle(off: 1, on: 3) && named[0].value == 3)
  }

  @Test func switchesAreSetBeforeTheNumbersThatTheyUnlock() throws {
    let controls = ControlNames.name([
      number(CV4L2_EXPOSURE_ABSOLUTE, ""), menu(CV4L2_EXPOSURE_AUTO, "", of: [1, 3], at: 3),
    ])
    let plan = try ControlMemory.plan(["exposure": .number(9), "autoExposure": .flag(false)], for: controls)
    #expect(plan.map { "\($0.control.name)=\($0.value)" } == ["autoExposure=1", "exposure=9"])
  }

  @Test(arguments: [.number(10), .number(-1), .number(.max), .flag(true), .label("5")] as [Control.Setting])
  func valueThatDoesNotFitIsRefusedWithTheRange(setting: Control.Setting) {
    #expect(throws: CameraError.refused("zoom must be an int from 0 to 9")) {
      try ControlMemory.plan(["zoom": setting], for: ControlNames.name([number(CV4L2_ZOOM_ABSOLUTE, "")]))
    }
  }
}
