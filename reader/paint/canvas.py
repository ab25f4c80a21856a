"""The pixels of a page while it is painted.

This calls the C core beneath Pillow's `Image`, whose wrapper would cost as much as the pixels do.
"""

from typing import Any

from PIL import Image

from reader.layout.marks import Box
from reader.paint.columns import WHITE

_core: Any = Image.core  # type: ignore[attr-defined]
_TRANSPOSE = int(Image.Transpose.TRANSPOSE)
_CLOCKWISE = int(Image.Transpose.ROTATE_270)
_SHORT_RUN = 300  # pixels; up to here, the plain way of turning columns is the quicker


def _view(pixels: bytes | bytearray, size: tuple[int, int], at: int, mode: str, stride: int) -> Any:
    return _core.map_buffer(pixels, size, "raw", at, (mode, stride, 1))


def _rows(columns: bytes, height: int) -> Any:
    return _view(columns, (height, len(columns) // height), 0, "L", height).transpose(_TRANSPOSE)


class Canvas:
    """Whatever is drawn, in whatever order, each pixel ends as the darkest that it was given."""

    def __init__(self, sheet: bytearray, width: int, height: int) -> None:
        self._size = width, height
        self._pixels = sheet
        self._page = _view(sheet, self._size, 0, "L", width)
        self._page.paste(255, (0, 0, width, height))
        self._overlays: list[tuple[Any, Box]] = []
        self._black: list[Box] = []
        # All that has been laid is above `_bottom`. What is below `_row_top` is left of `_right`.
        self._row_top = self._bottom = self._right = 0

    def lay(self, columns: bytes, height: int, left: int, top: int) -> None:
        """Like `darken`, but a plain copy when things come in reading order and do not touch."""
        width, (page_width, page_height) = len(columns) // height, self._size
        if top >= self._bottom:
            self._row_top, self._right = self._bottom, 0
        clear = top >= self._row_top and left >= self._right
        if clear and 0 < width <= page_width - left - 3 and top + height < page_height:
            self._right, self._bottom = left + width, max(self._bottom, top + height)
            if width > _SHORT_RUN:
                self._copy(columns, height, left, top)
            else:
                self._page.paste(_rows(columns, height), (left, top, left + width, top + height))
        else:
            self.darken(columns, height, left, top)

    def _copy(self, columns: bytes, height: int, left: int, top: int) -> None:
        """Writes up to three white columns more, and needs a row of the page below it."""
        # Turning columns into rows is the largest cost of a page. Taking four columns as the
        # bands of one RGBA image moves four pixels at a time: 160 µs a page rather than 270.
        quads, stride, page_width = (len(columns) // height + 3) // 4, 4 * height, self._size[0]
        columns += WHITE * (2 * stride)
        view, size, layout = _core.map_buffer, (height, quads), ("L", stride, 1)
        strip = _core.merge(
            "RGBA",
            view(columns, size, "raw", 0, layout),
            view(columns, size, "raw", height, layout),
            view(columns, size, "raw", 2 * height, layout),
            view(columns, size, "raw", 3 * height, layout),
        ).transpose(_TRANSPOSE)
        at = top * page_width + left
        target = view(self._pixels, (quads, height), "raw", at, ("RGBA", page_width, 1))
        target.paste(strip, (0, 0, quads, height))

    def fill(self, box: Box, grey: int) -> None:
        left, top, right, bottom = box
        if not grey:
            self._black.append(box)
        elif right > left and bottom > top:
            self._overlays.append((_core.fill("L", (right - left, bottom - top), grey), box))

    def darken(self, columns: bytes, height: int, left: int, top: int) -> None:
        if width := len(columns) // height:
            self._overlays.append((_rows(columns, height), (left, top, left + width, top + height)))

    def picture(self, image: Image.Image, left: int, top: int) -> None:
        box = (left, top, left + image.width, top + image.height)
        if top >= self._bottom and 3 * image.width > 2 * self._size[0]:  # so no text is beside it
            self._page.paste(image.im, box)
            self._row_top = self._bottom = box[3]
        else:
            self._overlays.append((image.im, box))

    def finish(self, *, inverted: bool = False, turned: bool = False) -> bytearray:
        """The page's rows, a byte to a pixel. It is `turned` a quarter clockwise."""
        page = self._page
        for box in self._black:
            page.paste(0, box)
        for overlay, box in self._overlays:
            page.paste(page.crop(box).chop_darker(overlay), box)
        if inverted:
            page.paste(page.chop_invert(), (0, 0, *self._size))
        if turned:
            width, height = self._size
            upright = _view(self._pixels, (height, width), 0, "L", height)
            upright.paste(page.transpose(_CLOCKWISE), (0, 0, height, width))
        return self._pixels
