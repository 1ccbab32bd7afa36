"""What happens at a till, a gate and a shelf, each with its true count of items."""

from collections.abc import Callable
from functools import partial

import numpy as np
from filming import CENTRE, HEIGHT, WIDTH, Picture, Pose, Prop, Take
from numpy.random import Generator
from props import counter, during, fixed, label, mottle, oval, product, riding, through, trembling

LEFT, RIGHT = Pose(-220, HEIGHT / 2), Pose(WIDTH + 220, HEIGHT / 2)
ABOVE, BELOW = Pose(WIDTH / 2, -140), Pose(WIDTH / 2, HEIGHT + 140)


def near(rng: Generator, pose: Pose) -> Pose:
    return Pose(
        pose.x + rng.normal(0, 25), pose.y + rng.normal(0, 20), rng.normal(0, 10), rng.uniform(1.1, 1.35)
    )


def held(rng: Generator) -> Callable[[float], Pose]:
    return trembling(rng, fixed(near(rng, CENTRE)))


def sized(text: str, name: str) -> Picture:
    return label(text, name, 4 if name in ("QRCode", "DataMatrix") else 2)


def passes(rng: Generator, gap: float, ways: list[tuple[Pose, Pose]], count: int = 5) -> Take:
    """One product after another is shown by hand."""
    text, props, start = product(rng), [counter(rng)], 0.2
    for _ in range(count):
        entry, leave = ways[rng.integers(len(ways))]
        length, middle = rng.uniform(0.9, 1.3), near(rng, CENTRE)
        way = through(
            (0, near(rng, entry)), (0.4 * length, middle), (0.6 * length, middle), (length, near(rng, leave))
        )
        path = trembling(rng, way)
        props.append(oval(rng, 200, 260, during(start, start + length, riding(path, fixed(Pose(0, 60))))))
        props.append(Prop(label(text), during(start, start + length, path)))
        start += length + gap
    return Take(start, {text: count}, props)


def waved(rng: Generator) -> Take:
    """An item is waved about, and out of the view and back, as by someone who has not heard the beep."""
    text = product(rng)
    places = [
        CENTRE,
        Pose(150, 200),
        Pose(500, 200),
        Pose(170, 150),
        RIGHT,
        CENTRE,
        BELOW,
        Pose(300, 120),
        LEFT,
    ]
    path = through(*[(0.5 * step, near(rng, place)) for step, place in enumerate(places)])
    return Take(4.2, {text: 1}, [counter(rng), Prop(label(text), path)])


def spun(rng: Generator) -> Take:
    text = product(rng)
    path = through(
        (0, near(rng, LEFT)),
        (1, Pose(320, 200, 90, 1.2)),
        (2, Pose(330, 200, 270, 1.5)),
        (3, near(rng, RIGHT)),
    )
    return Take(3, {text: 1}, [counter(rng), Prop(label(text), path)])


def thumb(rng: Generator, name: str) -> Take:
    """A thumb slides onto a hand-held code, and stays for seconds."""
    text, path = product(rng), held(rng)
    off, on = Pose(0, 260), Pose(rng.uniform(-25, 25), 50, rng.normal(0, 10))
    slide = through((0.5, off), (0.8, on), (3.3, on), (3.6, off))
    return Take(
        4, {text: 1}, [counter(rng), Prop(sized(text, name), path), oval(rng, 70, 260, riding(path, slide))]
    )


def hand(rng: Generator, name: str) -> Take:
    """A hand hides all of a code that lies on the counter."""
    text, place = product(rng), near(rng, CENTRE)
    off, on = Pose(0, 520), Pose(0, 90)
    cover = oval(
        rng,
        380 if name == "EAN13" else 200,
        420,
        riding(fixed(place), through((0.5, off), (0.9, on), (3, on), (3.4, off))),
        0.62,
    )
    return Take(3.8, {text: 1}, [counter(rng), Prop(sized(text, name), fixed(place)), cover])


def cut(rng: Generator, name: str, level: float) -> Take:
    """A finger or a lamp's reflection lies along the bars from the start."""
    text, path = product(rng), held(rng)
    wander = through((0, Pose(0, -12, 2)), (2, Pose(0, 12, -2)))
    return Take(
        2,
        {text: 1},
        [
            counter(rng),
            Prop(label(text, name), path),
            oval(rng, 700, int(rng.integers(36, 56)), riding(path, wander), level),
        ],
    )


def hunting(rng: Generator, name: str) -> Take:
    text = product(rng)
    props = [counter(rng), Prop(sized(text, name), held(rng))]
    return Take(
        4,
        {text: 1},
        props,
        defocus=lambda time: float(np.interp(time, [0.5, 0.8, 2, 3.2, 3.5], [0.7, 5, 9, 5, 0.7])),
    )


def dimming(rng: Generator, name: str) -> Take:
    text = product(rng)
    props = [counter(rng), Prop(sized(text, name), held(rng))]
    return Take(
        4, {text: 1}, props, light=lambda time: float(np.interp(time, [0.5, 1, 3, 3.5], [1, 0.02, 0.02, 1]))
    )


def belt(rng: Generator, name: str, spacing: float, degrees: float = 0, stops: bool = False) -> Take:
    """Six identical items on a belt whose grain moves with them."""
    text, count = product(rng), 6
    length = count * spacing + WIDTH + 300
    seconds = length / rng.uniform(380, 560)
    way = np.array([np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))])

    def pose(start: float, aside: float, turn: float, time: float) -> Pose:
        travel = length * time / seconds
        if stops:
            travel -= length / (6 * np.pi) * np.sin(6 * np.pi * time / seconds)
        x, y = np.array(CENTRE[:2]) + way * (start + travel) + way[::-1] * [-1, 1] * aside
        return Pose(x, y, turn)

    band = mottle(
        rng, int(length) + 2 * WIDTH, int(rng.choice([300, 800])), 30, (0.15, 0.15 + rng.choice([0, 0.15]))
    )
    props = [counter(rng), Prop(band, partial(pose, -length / 2, 0, degrees))]
    for number in range(count):
        start = -WIDTH / 2 - 150 - number * spacing + rng.uniform(-8, 8)
        props.append(Prop(sized(text, name), partial(pose, start, rng.uniform(-50, 50), rng.normal(0, 6))))
    return Take(seconds, {text: count}, props)


def shelf(rng: Generator, columns: int, rows: int, tour: list[tuple[float, Pose]]) -> Take:
    """A hand-held camera goes over identical packs. The tour is in packs, from the first."""
    text, pitch = product(rng), (275, 175)
    ground = mottle(rng, columns * pitch[0] + 2 * WIDTH, rows * pitch[1] + 2 * HEIGHT, 35, (0.25, 0.5))
    props = [Prop(ground, fixed(Pose((columns - 1) * pitch[0] / 2, (rows - 1) * pitch[1] / 2)))]
    for row, column in np.ndindex(rows, columns):
        place = Pose(
            column * pitch[0] + rng.uniform(-8, 8), row * pitch[1] + rng.uniform(-8, 8), rng.normal(0, 2)
        )
        props.append(Prop(label(text), fixed(place)))
    stops = [
        (time, Pose(pose.x * pitch[0], pose.y * pitch[1], rng.normal(0, 3), rng.uniform(0.92, 1)))
        for time, pose in tour
    ]
    return Take(tour[-1][0], {text: rows * columns}, props, camera=trembling(rng, through(*stops)))


def gate(rng: Generator) -> Take:
    """One ticket is shown three times in one place, before people who keep moving."""
    text = product(rng)
    props = [counter(rng)]
    for level in (0.15, 0.45, 0.7):
        stroll = through(*[(time, Pose(rng.uniform(0, WIDTH), 330)) for time in range(9)])
        props.append(oval(rng, 300, 560, stroll, level))
    for start in (0, 2.7, 5.4):
        place = near(rng, CENTRE)
        way = trembling(
            rng, through((0, near(rng, BELOW)), (0.3, place), (1, place), (1.25, near(rng, BELOW)))
        )
        props.append(Prop(sized(text, "QRCode"), during(start, start + 1.25, way)))
    return Take(6.8, {text: 3}, props)


def magazines(rng: Generator) -> Take:
    """Three issues of a magazine, which differ only in their add-ons."""
    text, first = product(rng), int(rng.integers(10, 90))
    props, counts = [counter(rng)], {}
    for number, entry in enumerate([RIGHT, BELOW, LEFT]):
        value = f"{text}+{first + number}"
        way = through((0, entry), (0.6, near(rng, CENTRE)), (0.8, near(rng, CENTRE)), (1.2, BELOW))
        props.append(Prop(label(value), during(1.3 * number, 1.3 * number + 1.2, way)))
        counts[value] = 1
    return Take(3.9, counts, props)


def pair(rng: Generator) -> Take:
    """Two identical packs pass in one hand, one straight above the other."""
    text = product(rng)
    path = trembling(rng, through((0, LEFT), (0.8, CENTRE), (1.6, RIGHT)), pixels=1)
    return Take(
        1.6,
        {text: 2},
        [counter(rng)] + [Prop(label(text), riding(path, fixed(Pose(0, y)))) for y in (-72, 72)],
    )


TAKES: dict[str, Callable[[Generator], Take]] = {
    "passes": partial(passes, gap=1.1, ways=[(LEFT, RIGHT), (BELOW, BELOW), (RIGHT, ABOVE), (RIGHT, RIGHT)]),
    "quick-passes": partial(passes, gap=0, ways=[(RIGHT, LEFT)]),
    "waved": waved,
    "spun": spun,
    "thumb": partial(thumb, name="EAN13"),
    "thumb-qr": partial(thumb, name="QRCode"),
    "hand": partial(hand, name="EAN13"),
    "hand-qr": partial(hand, name="QRCode"),
    "finger": partial(cut, name="EAN13", level=0.5),
    "glare": partial(cut, name="Code128", level=1.3),
    "hunting": partial(hunting, name="EAN13"),
    "hunting-qr": partial(hunting, name="QRCode"),
    "dimming": partial(dimming, name="Code128"),
    "belt": partial(belt, name="EAN13", spacing=480),
    "tight-belt": partial(belt, name="DataMatrix", spacing=130),
    "upward-belt": partial(belt, name="EAN13", spacing=200, degrees=90),
    "halting-belt": partial(belt, name="QRCode", spacing=300, stops=True),
    "sweep-and-back": partial(
        shelf, columns=6, rows=2, tour=[(0, Pose(-1, 0.5)), (4, Pose(6, 0.5)), (8, Pose(0, 0.5))]
    ),
    "zigzag": partial(
        shelf,
        columns=4,
        rows=4,
        tour=[
            (0, Pose(0, 0.5)),
            (2, Pose(3, 0.5)),
            (3, Pose(3, 2.5)),
            (5, Pose(0, 2.5)),
            (6.5, Pose(0.5, 0.5)),
        ],
    ),
    "gate": gate,
    "magazines": magazines,
    "pair": pair,
}
