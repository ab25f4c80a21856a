"""One face of a font file, as HarfBuzz reads it."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz

from reader.budget import Budget

_NO_LIGATURES = dict.fromkeys(("liga", "clig", "calt"), False)
_MOST_PARTS = 32  # of one cluster; a pile of marks would otherwise take quadratic time
_MIDDLE_OF_LETTERS = 0.33  # ems; between the middles of the capitals and of the small letters
_kern_budget = Budget(192 * 1024)  # for all faces; it spares a second size the work of the first


class ShapedGlyph(NamedTuple):
    """HarfBuzz's answer for one glyph. Lengths are in ems, and `y` is upwards."""

    outline: int
    advance: float
    x: float
    y: float


Part = tuple[int, int, int, int]
"""A `ShapedGlyph` in the face's own units."""
Parts = tuple[Part, ...]


class Face:
    """One font file: a path, which is mapped rather than read, or its bytes."""

    is_bundled = False
    path: Path | None = None
    """Where it came from, unless it is a document's own."""

    def __init__(self, file: Path | bytes, number: int = 0, *, bold: bool, italic: bool) -> None:
        self.file, self.number = file, number
        self.bold, self.italic = bold, italic
        blob = uharfbuzz.Blob.from_file_path(str(file)) if isinstance(file, Path) else file
        face = uharfbuzz.Face(blob, number)
        self.glyph_count: int = face.glyph_count
        self._em: int = face.upem
        self._font = uharfbuzz.Font(face)
        self._kerns: dict[str, float] = {}

    def index(self, character: str) -> int:
        """The character's glyph, or 0, the missing-glyph box."""
        return self._font.get_nominal_glyph(ord(character)) or 0

    def advance(self, index: int) -> float:
        return float(self._font.get_glyph_h_advance(index) / self._em)

    def centre(self, index: int) -> tuple[float, float]:
        """Of a glyph's ink, in ems right of and above its origin."""
        left, top, width, height = self._font.get_glyph_extents(index) or (0, 0, 0, 0)
        return (left + width / 2) / self._em, (top + height / 2) / self._em

    @cached_property
    def middle(self) -> float:
        """The ems from the baseline up to the axis of a vertical line."""
        square = self.index("国") or self.index("口")
        return self.centre(square)[1] if square else _MIDDLE_OF_LETTERS

    def vertical_form(self, character: str) -> int:
        """By the `vert` feature or a presentation form; failing those, the ordinary glyph."""
        return int(self._shaped(character, None, direction="ttb").glyph_infos[0].codepoint)

    def shape(self, text: str, features: dict[str, bool] | None = None) -> list[ShapedGlyph]:
        """Glyphs from left to right."""
        return [self.in_ems(part) for _, part in _parts(self._shaped(text, features))]

    def clusters(self, text: str, language: str) -> Iterable[tuple[int, Parts]]:
        """Each one's index in the text, and its glyphs from left to right."""
        found: dict[int, Parts] = {}
        for at, part in _parts(self._shaped(text, None, language)):
            found[at] = (*found[at][:_MOST_PARTS], part) if at in found else (part,)
        return found.items()

    def in_ems(self, part: Part) -> ShapedGlyph:
        outline, advance, x, y = part
        return ShapedGlyph(outline, advance / self._em, x / self._em, y / self._em)

    def ligature(self, letters: str) -> int:
        """The one glyph that the face joins the letters into, or 0."""
        first, *others = self._shaped(letters, None).glyph_infos
        return 0 if others else int(first.codepoint)

    def kerned(self, letters: str, following: str) -> float | None:
        """The advance in ems of a character or a ligature. `None` if it does not stay one glyph."""
        if known := self._kerns.get(pair := letters + following):
            return known
        features = _NO_LIGATURES if len(letters) == 1 else None
        positions = self._shaped(pair, features).glyph_positions
        if len(positions) != 2 or not self.index(letters[0]):
            return None
        first, second = positions
        ems = float(first.x_advance + second.x_offset - first.x_offset) / self._em
        return _kern_budget.store(self._kerns, pair, ems)

    def _shaped(
        self, text: str, features: dict[str, bool] | None, language: str = "", direction: str = ""
    ) -> Any:
        buffer = uharfbuzz.Buffer()
        buffer.add_codepoints([*map(ord, text)])
        buffer.language = language or "und"  # or the process's locale would choose glyphs
        buffer.guess_segment_properties()
        if direction:
            buffer.direction = direction
        uharfbuzz.shape(self._font, buffer, features)
        return buffer


def _parts(buffer: Any) -> list[tuple[int, Part]]:
    return [
        (info.cluster, (info.codepoint, at.x_advance, at.x_offset, at.y_offset))
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]
