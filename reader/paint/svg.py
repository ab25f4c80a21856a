"""SVG pictures, through resvg. It is given no file of the document's, and no system font."""

import binascii
import io
import math
import re
import struct
from collections.abc import Callable, Iterator
from itertools import islice
from typing import BinaryIO

from PIL import Image

from reader import limits
from reader.errors import ReaderError
from reader.paint.raster import Raster, Size, save_png
from reader.paint.svg_process import draw_apart, draw_here, is_plain
from reader.paint.svg_tree import MOST_TOKENS, Token, read_tokens, require_bounded, write_tokens
from reader.source.section import Origin, Section
from reader.source.xml_tokens import Start
from reader.stats import Stats
from reader.text.faces import FONT_FOLDER

Box = tuple[int, int, int, int]

_USUAL_SIZE = (300.0, 150.0)  # as in browsers
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "in": 96,
    "cm": 37.8,
    "mm": 3.78,
    "em": 16,
    "ex": 8,
}
_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_PLACING = {"href", "id", "x", "y", "width", "height", "preserveAspectRatio"}
_PROBE_STEP = 4  # resvg takes four samples across a pixel, so this misses nothing a pixel wide


class Svg:
    """`open_reference` opens what the picture names, if the document may have it."""

    def __init__(self, stream: BinaryIO, open_reference: Callable[[str], BinaryIO | None]) -> None:
        if stream.seek(0, 2) > limits.SVG_BYTES:
            raise ValueError("the SVG is too large")
        self._text = Section(Origin("SVG", Stats()), stream)
        self._open_reference = open_reference
        root = next(read_tokens("".join(islice(self._text.read(0), 2))), None)
        if not isinstance(root, Start):
            raise ValueError("this is not a picture")
        width, height = _natural_size(root.attributes)
        self._view = _view_box(root.attributes) or (0.0, 0.0, width, height)
        self.size = max(round(width), 1), max(round(height), 1)

    def grey(self, size: Size) -> Image.Image:
        tokens = list(islice(read_tokens("".join(self._text.read(0))), MOST_TOKENS + 1))
        require_bounded(tokens)
        backdrop = self._take_backdrop(tokens, size)
        drawing = write_tokens(self._prepared(tokens, size))
        box = _inked_box(drawing, size) if backdrop else (0, 0, *size)
        image = backdrop or Image.new("L", size, 255)
        if box:
            layer = _render(drawing, box)
            image.paste(layer.convert("L"), box, mask=layer)
        return image

    def _take_backdrop(self, tokens: list[Token], size: Size) -> Image.Image | None:
        """A cover is often one raster under some lettering, and Pillow draws that far sooner."""
        starts = (token for token in tokens[1:] if isinstance(token, Start))
        first = next((start for start in starts if start.name != "style"), None)
        if first is None or first.name != "image" or not first.attributes.keys() <= _PLACING:
            return None
        place = tuple(_length(first.attributes.get(n, "0")) for n in ("x", "y", "width", "height"))
        if place != self._view or not _same_shape(self._view[2:], size):
            return None

        def draw(raster: Raster) -> Image.Image | None:
            return raster.grey(size) if _same_shape(raster.size, size) else None

        if backdrop := self._use_raster(first, draw):
            del first.attributes["href"]
        return backdrop

    def _prepared(self, tokens: list[Token], size: Size) -> Iterator[Token]:
        """With the root at `size`, and each raster reduced and embedded, or else left out."""
        pixels = 0
        for index, token in enumerate(tokens):
            if index == 0 and isinstance(token, Start):
                frame = {"x": 0, "y": 0, "width": size[0], "height": size[1], "overflow": "visible"}
                token.attributes.update({name: str(value) for name, value in frame.items()})
                token.attributes["viewBox"] = " ".join(map(str, self._view))
            elif isinstance(token, Start) and token.name == "image":
                affordable = pixels < limits.SVG_RASTER_PIXELS
                image = affordable and self._use_raster(token, lambda each: _reduced(each, size))
                token.attributes.pop("href", None)
                if image:
                    pixels += image.width * image.height
                    token.attributes["href"] = _data_url(image)
            yield token

    def _use_raster(
        self, element: Start, use: Callable[[Raster], Image.Image | None]
    ) -> Image.Image | None:
        reference = element.attributes.get("href")
        if not reference or (stream := self._open_reference(reference)) is None:
            return None
        try:
            with stream:
                return use(Raster(stream))
        except ReaderError:
            raise
        except Exception:  # a bad raster leaves the rest of the drawing
            return None


def _length(text: str) -> float | None:
    """In pixels. `None` for a percentage."""
    found = re.fullmatch(rf"\s*({_NUMBER})([a-z]*)\s*", text[:50])
    return float(found[1]) * _PIXELS[found[2]] if found and found[2] in _PIXELS else None


def _view_box(attributes: dict[str, str]) -> tuple[float, ...] | None:
    numbers = tuple(map(float, re.findall(_NUMBER, attributes.get("viewBox", ""))))
    return numbers if len(numbers) == 4 and min(numbers[2:]) > 0 else None


def _natural_size(attributes: dict[str, str]) -> tuple[float, float]:
    width, height = (max(_length(attributes.get(n, "")) or 0, 0) for n in ("width", "height"))
    if (view := _view_box(attributes)) is None:
        return width or _USUAL_SIZE[0], height or _USUAL_SIZE[1]
    scale = width / view[2] or height / view[3] or 1
    return width or scale * view[2], height or scale * view[3]


def _same_shape(one: tuple[float, ...], other: Size) -> bool:
    return math.isclose(one[0] * other[1], one[1] * other[0], rel_tol=0.01)


def _reduced(raster: Raster, room: Size) -> Image.Image:
    width, height = raster.size
    scale = min(max(room) / max(width, height), 1)
    return raster.grey_and_alpha((math.ceil(width * scale), math.ceil(height * scale)))


def _data_url(image: Image.Image) -> str:
    buffer = io.BytesIO()
    save_png(image, buffer, compress_level=0)
    return "data:image/png;base64," + binascii.b2a_base64(buffer.getvalue(), newline=False).decode()


def _inked_box(drawing: str, size: Size) -> Box | None:
    """resvg hands its pixels over as a PNG, which costs 25 ms a page even when they are clear."""
    width, height = (-(-side // _PROBE_STEP) * _PROBE_STEP for side in size)
    if not (
        found := _render(drawing, (0, 0, width, height), _PROBE_STEP).getchannel("A").getbbox()
    ):
        return None
    left, top, right, bottom = (_PROBE_STEP * edge for edge in found)
    return max(left - 2, 0), max(top - 2, 0), min(right + 2, size[0]), min(bottom + 2, size[1])


def _render(drawing: str, box: Box, step: int = 1) -> Image.Image:
    """The part of a drawing within `box`, in RGBA, with one pixel for each `step`."""
    width, height = box[2] - box[0], box[3] - box[1]
    window = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width // step}" height="{height // step}"'
        f' viewBox="{box[0]} {box[1]} {width} {height}">{drawing}</svg>'
    )
    options = {
        "dpi": 96,
        "style_sheet": "* { filter: none !important }",
        "skip_system_fonts": True,
        "font_dirs": [str(FONT_FOLDER)] if "<text" in drawing else None,
        "font_family": "Noto Serif",
        "serif_family": "Noto Serif",
        "sans_serif_family": "Noto Sans",
        "monospace_family": "DejaVu Sans Mono",
    }
    if is_plain(drawing):
        return _decoded(draw_here(window, options))
    return _decoded(draw_apart(window, options, limits.SVG_SECONDS, limits.SVG_MEMORY_BYTES))


def _decoded(png: bytes) -> Image.Image:
    """resvg's PNG is always plain RGBA, and Pillow's PNG plugin takes 5 ms to import."""
    data, at = [], 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            data.append(png[at + 8 : at + 8 + length])
        at += 12 + length
    return Image.frombytes(
        "RGBA", struct.unpack_from(">II", png, 16), b"".join(data), "zip", "RGBA"
    )
