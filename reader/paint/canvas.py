"""The pixels of a page while it is painted.

This calls the C object beneath Pillow's `Image`. Through the wrapper, laying a page's lines
takes 400 µs rather than 270.
"""

from typing import Any

from PIL import Image

from reader.layout.marks import Box
from reader.paint.columns import WHITE

_TRANSPOSE = int(Image.Transpose.TRANSPOSE)


def _view(pixels: bytes | bytearray, width: int, height: int) -> Any:
    return Image.core.map_buffer(pixels, (width, height), "raw", 0, ("L", 0, 1))


class Canvas:
    """Whatever is drawn, in whatever order, each pixel ends as the darkest that it was given."""

    def __init__(self, width: int, height: int) -> None:
        self._pixels = bytearray(WHITE) * (width * height)
        self._image = _view(self._pixels, width, height)
        self._overlays: list[tuple[Any, Box]] = []
        # All that has been laid is above `_bottom`. What is below `_row_top` is left of `_right`.
        self._row_top = self._bottom = self._right = -(2**31)

    def lay(self, columns: bytes, height: int, left: int, top: int) -> None:
        """Like `darken`, but a plain copy when things come in reading order and do not touch."""
        if top >= self._bottom:
            self._row_top = self._bottom
        elif top < self._row_top or left < self._right:
            self.darken(columns, height, left, top)
            return
        if columns:
            width = len(columns) // height
            self._right, self._bottom = left + width, max(self._bottom, top + height)
            strip = _view(columns, height, width).transpose(_TRANSPOSE)
            self._image.paste(strip, (left, top, left + width, top + height))

    def darken(self, columns: bytes, height: int, left: int, top: int) -> None:
        if columns:
            width = len(columns) // height
            strip = _view(columns, height, width).transpose(_TRANSPOSE)
            self._overlays.append((strip, (left, top, left + width, top + height)))

    def picture(self, image: Image.Image, left: int, top: int) -> None:
        self._overlays.append((image.im, (left, top, left + image.width, top + image.height)))

    def finish(self) -> bytearray:
        """The page's rows, a byte to a pixel."""
        for overlay, box in self._overlays:
            self._image.paste(self._image.crop(box).chop_darker(overlay), box)
        return self._pixels
