"""Turning a line's columns into rows, which is the largest cost of a page.

Taking four columns as the bands of one RGBA image moves four pixels at a time, and halves it.
"""

from typing import Any

from PIL import Image

from reader.paint.columns import WHITE

core: Any = Image.core  # type: ignore[attr-defined]
"""The C beneath Pillow's `Image`, whose wrapper would cost as much as the pixels do."""

_TRANSPOSE = int(Image.Transpose.TRANSPOSE)
_STEP = 16  # columns; widths are rounded up to this, so that few views serve all lines
_MOST_VIEWS = 96


def view(pixels: Any, size: tuple[int, int], at: int, mode: str, stride: int) -> Any:
    return core.map_buffer(pixels, size, "raw", at, (mode, stride, 1))


def rows(columns: bytes, height: int) -> Any:
    """The plain way, which is the quicker for a few words."""
    return view(columns, (height, len(columns) // height), 0, "L", height).transpose(_TRANSPOSE)


class Turntable:
    """Keeps its views of one buffer from line to line, since they cost a fifth of the turning."""

    def __init__(self) -> None:
        self._buffer = memoryview(b"")
        self._bands: dict[tuple[int, int], list[Any]] = {}

    def quads(self, columns: bytes, height: int) -> Any:
        """An RGBA image whose bytes are the rows, with some white after them."""
        used = len(columns)
        size = used + -used % (_STEP * height)
        bands = self._bands.get((size, height)) or self._new_bands(size, height)
        self._buffer[:used], self._buffer[used:size] = columns, WHITE * (size - used)
        return core.merge("RGBA", *bands).transpose(_TRANSPOSE)

    def _new_bands(self, size: int, height: int) -> list[Any]:
        stride = 4 * height
        if size + stride > len(self._buffer) or len(self._bands) == _MOST_VIEWS:
            self._buffer, self._bands = memoryview(bytearray(2 * size + stride)), {}
        shape = (height, size // stride)
        bands = [view(self._buffer, shape, band * height, "L", stride) for band in range(4)]
        self._bands[size, height] = bands
        return bands
