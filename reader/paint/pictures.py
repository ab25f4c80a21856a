"""A document's pictures: their sizes for layout, and their pixels once they are on screen."""

from collections.abc import Callable
from functools import partial
from typing import BinaryIO, Protocol, TypeVar

from PIL import Image

from reader import limits
from reader.budget import Budget, Memo
from reader.errors import ReaderError
from reader.paint.raster import Raster, Size
from reader.source.formats import raster_format
from reader.source.resources import is_data_url
from reader.stats import Stats

T = TypeVar("T")

_DAMAGED_GREY = 221


class OpenResource(Protocol):
    def __call__(self, key: str, base: str | None = None) -> BinaryIO | None:
        """With `base`, `key` is a reference made in the resource that has that key."""


class Picture(Protocol):
    @property
    def size(self) -> Size: ...

    def grey(self, size: Size) -> Image.Image:
        """Upright, on white, at exactly `size`."""


class Pictures:
    def __init__(self, open_resource: OpenResource, stats: Stats) -> None:
        self._open_resource = open_resource
        self._stats = stats
        self._sizes: Memo[str, Size | None] = Memo(self._size, Budget(64 * 1024))
        self._overruns = 0
        """The drawings on this page that have run out of time."""

    def size(self, key: str) -> Size | None:
        """From the header alone. `None` if the picture is missing or cannot be shown."""
        return self._size(key) if is_data_url(key) else self._sizes[key]  # too long to keep

    def start_page(self) -> None:
        self._overruns = 0

    def decode(self, key: str, size: Size, depth: int) -> Image.Image:
        """Grey pixels at exactly `size`. A picture that turns out damaged is a pale box."""
        self._stats.images_decoded += 1
        image = self._read(key, partial(self._grey, size))
        return _dither(image or Image.new("L", size, _DAMAGED_GREY), depth)

    def _grey(self, size: Size, picture: Picture) -> Image.Image | None:
        if self._overruns < limits.SVG_OVERRUNS or isinstance(picture, Raster):
            try:
                return picture.grey(size)
            except TimeoutError:
                self._overruns += 1
        return None

    def _size(self, key: str) -> Size | None:
        return self._read(key, lambda picture: picture.size)

    def _read(self, key: str, use: Callable[[Picture], T]) -> T | None:
        if (stream := self._open_resource(key)) is None:
            return None
        try:
            with stream:
                return use(self._picture(key, stream))
        except ReaderError:  # the book itself has gone
            raise
        except Exception:  # the decoders raise many kinds; a bad picture spoils only itself
            return None

    def _picture(self, key: str, stream: BinaryIO) -> Picture:
        head = stream.read(16)
        stream.seek(0)
        if raster_format(head):
            return Raster(stream)
        from reader.paint.svg import Svg

        return Svg(stream, partial(self._open_resource, base=key))


def _dither(image: Image.Image, depth: int) -> Image.Image:
    if depth == 8:
        return image
    palette = Image.new("P", (1, 1))
    palette.putpalette([grey for grey in range(0, 256, 255 // (2**depth - 1)) for _ in "RGB"])
    return image.convert("RGB").quantize(palette=palette).convert("L")
