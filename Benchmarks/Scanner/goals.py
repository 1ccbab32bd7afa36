"""Prints a figure beside its goal. `make bench` repeats the misses, so each title must stand alone."""


def at_most(title: str, figure: float, goal: float, remark: str = "") -> None:
    show(title, figure, f"<= {goal:.4g}", figure <= goal, remark)


def at_least(title: str, figure: float, goal: float, remark: str = "") -> None:
    show(title, figure, f">= {goal:.4g}", figure >= goal, remark)


def show(title: str, figure: float, goal: str, is_met: bool, remark: str) -> None:
    verdict = "met" if is_met else "MISSED"
    print(f"{title:64}{figure:8.4g}  {goal:12}{verdict:8}{remark}".rstrip(), flush=True)
