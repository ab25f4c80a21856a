"""A grey image as the bytes that a panel takes. Pillow does all the work on pixels."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from PIL import Image

from reader.errors import SettingsError
from reader.paint.turntable import core

_TURNS = {
    90: Image.Transpose.ROTATE_270,  # Pillow counts anticlockwise
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}
ROTATIONS = (0, *_TURNS)
COMPRESSIONS = ("none", "deflate")
_WINDOW_BITS = 10  # all that a decoder must remember is 1 kB; 32 kB packs text no smaller


def pack(image: Image.Image, format: str, rotate: int = 0, invert: bool = False) -> bytes:
    """Rows from the top, padded to whole bytes with zeros; the leftmost pixel in the top bits.

    All ones is white, unless `invert`. `rotate` is degrees clockwise. Each pixel takes the nearest
    grey that the format has, so nothing is dithered. Only `mono-vlsb` is not in rows.
    """
    check(format, rotate)
    if image.mode != "L":
        image = image.convert("L")
    if rotate:
        image = image.transpose(_TURNS[rotate])
    image.load()
    return FORMATS[format].packer(image.im, invert, row_bytes(image.width, format) * image.height)


def check(format: str, rotate: int) -> None:
    if format not in FORMATS:
        raise SettingsError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    if rotate not in ROTATIONS:
        raise SettingsError(f"rotate must be 0, 90, 180 or 270, not {rotate!r}")


@dataclass(frozen=True, slots=True)
class Packing:
    """How a device wants its frames."""

    format: str
    rotate: int = 0
    invert: bool = False
    compress: str = "none"

    def __post_init__(self) -> None:
        check(self.format, self.rotate)
        if self.compress not in COMPRESSIONS:
            raise SettingsError(f"compress must be none or deflate, not {self.compress!r}")

    def frame(self, image: Image.Image) -> bytes:
        packed = pack(image, self.format, self.rotate, self.invert)
        return packed if self.compress == "none" else zlib.compress(packed, wbits=-_WINDOW_BITS)


def format_for(depth: int) -> str:
    return next(name for name, format in FORMATS.items() if format.bits == depth)


def row_bytes(width: int, format: str) -> int:
    return (width * FORMATS[format].bits + 7) // 8


def rotated(size: tuple[int, int], rotate: int) -> tuple[int, int]:
    """The size of a page's frame, or of a frame's page."""
    return (size[1], size[0]) if rotate % 180 else size


def _mono(grey: Any, invert: bool, length: int) -> bytes:
    return _raw(grey.convert("1", Image.Dither.NONE), "1", "1;I" if invert else "1", length)


def _mono_vlsb(grey: Any, invert: bool, _length: int) -> bytes:
    """Stripes of 8 rows, with a byte for each column and the top pixel in the low bit.

    A letter is the same bytes wherever it stands in its line, so text deflates to about half of
    what it does in rows.
    """
    width, stripes = grey.size[0], (grey.size[1] + 7) // 8
    columns = grey.transpose(Image.Transpose.TRANSPOSE).convert("1", Image.Dither.NONE)
    packed = _raw(columns, "1", "1;IR" if invert else "1;R", width * stripes)
    return b"".join(packed[stripe::stripes] for stripe in range(stripes))


def _few_greys(bits: int, grey: Any, invert: bool, length: int) -> bytes:
    # Pillow packs 2 and 4 bits only for palette images, which it stores just as it does greys.
    return _raw(grey.point(_levels(bits, invert), None), "P", f"P;{bits}", length)


def _gray8(grey: Any, invert: bool, length: int) -> bytes:
    return _raw(grey.chop_invert() if invert else grey, "L", "L", length)


def _rgb565(order: int, grey: Any, invert: bool, length: int) -> bytes:
    first, second = (grey.point(table, None) for table in _rgb565_bytes(invert)[::order])
    return _raw(core.merge("LA", first, second), "LA", "LA", length)


def _xrgb8888(grey: Any, invert: bool, length: int) -> bytes:
    grey = grey.chop_invert() if invert else grey
    return _raw(grey.convert("RGBA"), "RGBA", "RGBA", length)


def _raw(pixels: Any, mode: str, layout: str, length: int) -> bytes:
    """`Image.tobytes` in one piece. Joining its 64 kB pieces costs more than packing them."""
    encoder = core.raw_encoder(mode, layout)
    encoder.setimage(pixels, (0, 0, *pixels.size))
    packed: bytes = encoder.encode(length)[2]
    return packed


@cache
def _levels(bits: int, invert: bool) -> list[int]:
    levels = [round(grey * ((1 << bits) - 1) / 255) for grey in range(256)]
    return levels[::-1] if invert else levels


@cache
def _rgb565_bytes(invert: bool) -> tuple[list[int], list[int]]:
    """For each grey, the low byte and the high byte."""
    channels = zip(_levels(5, invert), _levels(6, invert), strict=True)
    words = [outer << 11 | green << 5 | outer for outer, green in channels]
    return [word & 255 for word in words], [word >> 8 for word in words]


class Format(NamedTuple):
    bits: int
    """To a pixel."""
    packer: Callable[[Any, bool, int], bytes]

    @property
    def depth(self) -> int:
        """The `Settings.depth` that suits it."""
        return min(self.bits, 8)


FORMATS = {
    "mono": Format(1, _mono),
    "gray2": Format(2, partial(_few_greys, 2)),
    "gray4": Format(4, partial(_few_greys, 4)),
    "gray8": Format(8, _gray8),
    "rgb565": Format(16, partial(_rgb565, 1)),
    "rgb565be": Format(16, partial(_rgb565, -1)),
    "xrgb8888": Format(32, _xrgb8888),
    "mono-vlsb": Format(1, _mono_vlsb),
}
