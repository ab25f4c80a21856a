"""A document's pictures: their sizes for layout, and their pixels once they are on screen."""

from collections.abc import Callable
from typing import BinaryIO, TypeVar

from PIL import Image

from reader.budget import Budget, Memo
from reader.stats import Stats

T = TypeVar("T")

MOST_PIXELS = 64_000_000
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP")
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
_DAMAGED_GREY = 221


class Pictures:
    def __init__(self, open_resource: Callable[[str], BinaryIO | None], stats: Stats) -> None:
        self._open_resource = open_resource
        self._stats = stats
        self._sizes: Memo[str, tuple[int, int] | None] = Memo(
            lambda reference: self._read(reference, _size), Budget(64 * 1024)
        )

    def size(self, reference: str) -> tuple[int, int] | None:
        """From the header alone. `None` if the picture is missing or cannot be shown."""
        if reference.startswith("data:"):  # too long to keep as a key
            return self._read(reference, _size)
        return self._sizes[reference]

    def decode(self, reference: str, size: tuple[int, int], depth: int) -> Image.Image:
        """Grey pixels at exactly `size`. A picture that turns out damaged is a pale box."""
        self._stats.images_decoded += 1
        image = self._read(reference, lambda image: _grey(image, size))
        return _dither(image or Image.new("L", size, _DAMAGED_GREY), depth)

    def _read(self, reference: str, use: Callable[[Image.Image], T]) -> T | None:
        if (stream := self._open_resource(reference)) is None:
            return None
        try:
            with stream, Image.open(stream, formats=_FORMATS) as image:
                return use(image) if image.width * image.height <= MOST_PIXELS else None
        except Exception:  # Pillow's decoders raise many kinds; a bad picture spoils only itself
            return None


def _orientation(image: Image.Image) -> int:
    # Without this test, a PNG would be decoded in search of a late EXIF chunk.
    return int(image.getexif().get(_ORIENTATION, 1)) if "exif" in image.info else 1


def _size(image: Image.Image) -> tuple[int, int]:
    return image.size[::-1] if 5 <= _orientation(image) <= 8 else image.size


def _grey(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    orientation = _orientation(image)
    size = size[::-1] if 5 <= orientation <= 8 else size
    image.draft("L", size)
    if image.mode.startswith("I"):  # 16 bits, which `convert` would clip rather than scale
        image = image.convert("I").point(lambda value: value / 257)
    if "transparency" in image.info or image.mode.endswith("A"):
        seen_through = image.convert("RGBA")
        image = Image.new("L", image.size, 255)
        image.paste(seen_through.convert("L"), mask=seen_through)
    image = image.convert("L").resize(size, Image.Resampling.BICUBIC, reducing_gap=2.0)
    return image.transpose(_UPRIGHTING[orientation]) if orientation in _UPRIGHTING else image


def _dither(image: Image.Image, depth: int) -> Image.Image:
    if depth == 8:
        return image
    palette = Image.new("P", (1, 1))
    palette.putpalette([grey for grey in range(0, 256, 255 // (2**depth - 1)) for _ in "RGB"])
    return image.convert("RGB").quantize(palette=palette).convert("L")
