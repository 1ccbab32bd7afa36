"""What the daemon tells a client unasked."""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict


class Barcode(TypedDict):
    """A barcode under the keys of protocol.md. One from `parseBarcode` has no corners and no angle."""

    format: str
    text: str
    barcodeBytes: bytes
    gs1: bool
    x1: int
    y1: int
    x2: int
    y2: int
    x3: int
    y3: int
    x4: int
    y4: int
    angle: int
    addOn: NotRequired[str]
    assumedCharset: NotRequired[str]
    content: NotRequired[dict[str, Any]]
    gtin: NotRequired[str]
    page: NotRequired[int]
    part: NotRequired[dict[str, Any]]
    readerInit: NotRequired[bool]
    startStop: NotRequired[str]
    # Only from a camera.
    frame: NotRequired[int]
    timestamp: NotRequired[int]
    trackingId: NotRequired[int]


@dataclass(frozen=True)
class Event:
    """Such as `onBarcodeDetected`, with its list of barcodes."""

    name: str
    argument: Any

    def __str__(self) -> str:
        if self.name == "onBarcodeDetected":
            return f"{self.name} {[(code['format'], code['text']) for code in self.argument]}"
        return f"{self.name} {self.argument!r}"
