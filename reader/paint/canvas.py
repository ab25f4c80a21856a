"""The pixels of a page while it is painted."""

from typing import Any

from PIL import Image

from reader.layout.marks import Box
from reader.paint.turntable import Turntable, core, rows, view

_CLOCKWISE = int(Image.Transpose.ROTATE_270)
_SHORT_RUN = 50  # pixels


class Canvas:
    """Whatever is drawn, in whatever order, each pixel ends as the darkest that it was given."""

    def __init__(self, sheet: bytearray, width: int, height: int, turntable: Turntable) -> None:
        self._size = width, height
        self._pixels = sheet
        self._turntable = turntable
        self._page = view(sheet, self._size, 0, "L", width)
        self._page.paste(255, (0, 0, width, height))
        self._in_quads: list[Any] = [None] * 4
        """The page as RGBA, from each of its first four columns. It lacks the last row."""
        self._overlays: list[tuple[Any, Box]] = []
        self._black: list[Box] = []
        # All that has been laid is above `_bottom`. What is below `_row_top` is left of `_right`.
        self._row_top = self._bottom = self._right = 0

    def lay(self, columns: bytes, height: int, left: int, top: int) -> None:
        """Like `darken`, but a plain copy when things come in reading order and do not touch."""
        right, bottom = left + len(columns) // height, top + height
        if top >= self._bottom:
            self._row_top, self._right = self._bottom, 0
        page_width, page_height = self._size
        is_clear = top >= self._row_top and self._right <= left
        if not (is_clear and left < right <= page_width - 3 and bottom < page_height):
            self.darken(columns, height, left, top)
            return
        self._right = right
        if bottom > self._bottom:
            self._bottom = bottom
        if right - left > _SHORT_RUN:
            quads, start = self._turntable.quads(columns, height), left // 4
            page = self._in_quads[left % 4] or self._view_in_quads(left % 4)
            page.paste(quads, (start, top, start + quads.size[0], bottom))
        else:
            self._page.paste(rows(columns, height), (left, top, right, bottom))

    def _view_in_quads(self, first: int) -> Any:
        width, height = self._size
        size = ((width - first) // 4, height - 1)
        self._in_quads[first] = view(self._pixels, size, first, "RGBA", width)
        return self._in_quads[first]

    def fill(self, box: Box, grey: int) -> None:
        left, top, right, bottom = box
        if not grey:
            self._black.append(box)
        elif right > left and bottom > top:
            self._overlays.append((core.fill("L", (right - left, bottom - top), grey), box))

    def darken(self, columns: bytes, height: int, left: int, top: int) -> None:
        if width := len(columns) // height:
            self._overlays.append((rows(columns, height), (left, top, left + width, top + height)))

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
            upright = view(self._pixels, (height, width), 0, "L", height)
            upright.paste(page.transpose(_CLOCKWISE), (0, 0, height, width))
        return self._pixels
