"""What a daemon must handle: real drivers whose cameras come, go and fail. These run inside the guest."""

from . import default_cases, doctor_cases, habit_cases, loopback_cases, torch_cases, usb_cases, vivid_cases

ALL = {
    name.removeprefix("test_"): case
    for module in (
        vivid_cases,
        loopback_cases,
        usb_cases,
        habit_cases,
        default_cases,
        torch_cases,
        doctor_cases,
    )
    for name, case in vars(module).items()
    if name.startswith("test_")
}
