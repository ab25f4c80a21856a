"""PNG, JPEG, GIF, WebP and BMP pictures, through Pillow."""

import struct
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from reader import limits
from reader.importing import deferred
from reader.source.formats import raster_format

Size = tuple[int, int]

_PLUGINS = {"JPEG": "Jpeg", "PNG": "Png", "GIF": "Gif", "WEBP": "WebP", "BMP": "Bmp"}
# What the plugins import for saving and debugging, or for few pictures.
_SELDOM_USED = ("logging", "subprocess", "tempfile", "PIL.ImageChops", "PIL.ImagePalette")
_ORIENTATION = 0x0112
_UPRIGHTING = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TURNED = [  # as EXIF entries of one short number, in either byte order
    struct.pack(f"{order}HHIH", _ORIENTATION, 3, 1, each) for order in "<>" for each in _UPRIGHTING
]
_PNG_DEPTH_AT = 24


class Raster:
    """Reads only the header until it is asked for pixels, which it gives once."""

    def __init__(self, stream: BinaryIO) -> None:
        head = stream.read(32)
        stream.seek(0)
        plugin = _PLUGINS[raster_format(head) or ""]
        image = _opener(plugin)(stream)
        if _decoding_bytes(image) > limits.PICTURE_BYTES:
            raise ValueError("the picture is too large")
        if plugin == "Png":
            _scale_clear_colour(image, head[_PNG_DEPTH_AT])
        self._image = image
        self._orientation = _orientation(image)
        self.size = self._turned(image.size)

    def grey(self, size: Size) -> Image.Image:
        grey, alpha = self._bands(size)
        if alpha and alpha.getextrema()[0] != 255:
            grey, ink = Image.new("L", grey.size, 255), grey
            grey.paste(ink, mask=alpha)
        return self._fit(grey, size)

    def grey_and_alpha(self, size: Size) -> Image.Image:
        grey, alpha = self._bands(size)
        if alpha is None:
            return self._fit(grey, size)
        return Image.merge("LA", (self._fit(grey, size), self._fit(alpha, size)))

    def _bands(self, size: Size) -> tuple[Image.Image, Image.Image | None]:
        image = self._image
        image.draft("L", self._turned(size))
        if image.width * image.height > limits.PICTURE_BYTES:
            raise ValueError("the picture is too large")
        if image.mode.startswith("I"):
            return _sixteen_bit_bands(image)
        if "transparency" in image.info:
            image = image.convert("RGBA")
        grey = image if image.mode == "L" else image.convert("L")
        return grey, image.getchannel("A") if image.mode.endswith("A") else None

    def _fit(self, band: Image.Image, size: Size) -> Image.Image:
        size = self._turned(size)
        # When reducing, Hamming is as sharp as bicubic and takes two thirds of the time.
        method = Image.Resampling.HAMMING if size[0] < band.width else Image.Resampling.BICUBIC
        band = band.resize(size, method, reducing_gap=2.0)
        turn = _UPRIGHTING.get(self._orientation)
        return band if turn is None else band.transpose(turn)

    def _turned(self, size: Size) -> Size:
        return size[::-1] if 5 <= self._orientation <= 8 else size


@cache
def _opener(plugin: str) -> Callable[[BinaryIO], Image.Image]:
    """`Image.open` would import five plugins, where a book's first page needs one."""
    with deferred(*_SELDOM_USED, *(["fractions"] if plugin == "Png" else [])):
        module = import_module(f"PIL.{plugin}ImagePlugin")
    opener: Callable[[BinaryIO], Image.Image] = getattr(module, f"{plugin}ImageFile")
    return opener


def save_png(image: Image.Image, target: Path | BinaryIO, compress_level: int) -> None:
    _opener("Png")
    with deferred(*_SELDOM_USED):  # to save anything, Pillow imports its five usual plugins
        Image.preinit()
    image.save(target, "PNG", compress_level=compress_level)


def _decoding_bytes(image: Image.Image) -> int:
    """The least memory that decoding takes."""
    pixels = image.width * image.height
    if image.format == "JPEG":
        # A progressive file's coefficients are all held, however small the result is to be.
        return pixels * len(image.getbands()) if "progressive" in image.info else pixels // 16
    if image.format == "WEBP":  # the decoder's two canvases, and Pillow's copy
        return 12 * pixels
    is_narrow = image.mode in ("1", "L", "P") and "transparency" not in image.info
    return pixels if is_narrow else 4 * pixels


def _orientation(image: Image.Image) -> int:
    # Reading EXIF imports the TIFF plugin, and would decode a PNG in search of a late chunk.
    exif = image.info.get("exif", b"")
    if not any(entry in exif for entry in _TURNED):
        return 1
    orientation = image.getexif().get(_ORIENTATION)
    return orientation if isinstance(orientation, int) else 1


def _scale_clear_colour(image: Image.Image, depth: int) -> None:
    """Pillow brings a PNG's samples to 8 bits, but not the one colour that means clear."""
    clear = image.info.get("transparency")
    if image.mode == "L" and isinstance(clear, int) and clear < 2**depth:
        image.info["transparency"] = clear * 255 // (2**depth - 1)
    elif isinstance(clear, tuple) and depth == 16:
        image.info["transparency"] = tuple(sample >> 8 for sample in clear)


def _sixteen_bit_bands(image: Image.Image) -> tuple[Image.Image, Image.Image | None]:
    """`convert` would clip these rather than scale them."""
    wide, clear = image.convert("I"), image.info.pop("transparency", None)
    wide.info.clear()
    grey = wide.point(lambda value: value / 257).convert("L")
    if clear is None:
        return grey, None
    return grey, wide.point([255 * (value != clear) for value in range(65536)], "L")
