"""A typeface at one size, and the one function that measures text."""

import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from reader.budget import Budget, Memo
from reader.text.case import recased
from reader.text.composing import LIGATURE_LETTERS, LIGATURES, composed, padded
from reader.text.face import Face, Parts
from reader.text.faces import Typeface
from reader.text.pair_table import TABLE_BYTES, PairTable
from reader.text.scripts import CONTEXTUAL, JOINER, NO_GLYPH, SQUARES, has_squares

_LONG_TEXT = 100  # characters; a `PairTable` is slower for fewer
_SMALL_CAPITAL = 0.78
_SMALLEST_LIGATURE = 16  # pixels; below this an `i` needs its dot
SMALL_TYPE = 20  # pixels; below this, words run together if a space loses a pixel or two
_MOST_OUTLINES = 16  # in a cluster; more marks than that only make a blot


class Cluster(NamedTuple):
    """Outlines that are drawn, and never parted, as one glyph: a letter with its marks, say."""

    face: Face
    outlines: tuple[tuple[int, int, int], ...]
    """Each one's index in the face, and its pixels right of and above the pen."""
    advance: int
    size: int
    upright: bool = False
    """Whether it stands in a vertical line. The pen is then at the middle of its top edge."""
    squeeze: float = 1.0
    """What the outlines' widths are multiplied by."""


Glyph = str | Cluster
"""A character that stands for its ordinary form, or a cluster that shaping chose."""

CONTINUED = ""
"""Stands for a character that the glyph before it has already drawn."""


class Shaped(NamedTuple):
    """A glyph and an advance for each character, so that any range of it can be sliced out.

    Where no character needs a cluster, `glyphs` is a string: the text, but for its ligatures and
    composed letters. An advance of 0 marks a character that is part of the glyph before it.
    """

    glyphs: Sequence[Glyph]
    advances: list[int]


class Font:
    """Advances are whole pixels, with kerning, and fallback faces are part of the font."""

    vertical = False

    def __init__(self, typeface: Typeface, size: int, budget: Budget) -> None:
        self.typeface = typeface
        self.size = size
        self._ordinary = Memo(self._ordinary_form, budget, lambda _: 200)
        self._advances = Memo(self._advance, budget)
        self._unkerned: Memo[str, int] = Memo(lambda each: self._ordinary[each].advance, budget)
        # One entry, made on first use and dropped with the rest when the budget is overdrawn.
        self._tables: Memo[None, PairTable] = Memo(
            lambda _: PairTable(self._advances), budget, lambda _: TABLE_BYTES
        )
        self.rounding = Memo(self._rounding, budget)
        """For a character, the pixels that its advance lost by being made whole."""
        self.blanks: dict[str, int] = {}
        """For each stop or bracket so far, the pixels of its square that it can lose."""
        self._words = Memo(self._shape_in_context, budget, lambda word: 200 + 40 * len(word.glyphs))
        self._clusters = Memo(self._cluster_of, budget, lambda each: 400 * len(each.outlines))
        self._ligatures = Memo(self._joined, budget)
        self._ligates = size >= _SMALLEST_LIGATURE and not typeface.small_caps

    def shape(self, text: str, *, ligatures: bool = True) -> Shaped:
        if ligatures and self._ligates:
            text = LIGATURE_LETTERS.sub(self._ligature, text)
        # Looking up each pair's advance costs 15 to 30 ns a character; HarfBuzz, 8 µs a word.
        advances = self._tables[None].advances(text) if len(text) >= _LONG_TEXT else None
        in_context = not (advances or text.isascii()) and CONTEXTUAL.search(text)
        if in_context:
            text = composed(text)
        if not advances:
            advances = self._with_squares(text) if has_squares(text) else self._kerned(text)
        if NO_GLYPH in text:
            self._kern_across_blanks(text, advances)
        if not (in_context and CONTEXTUAL.search(text)):
            return Shaped(text, advances)
        glyphs: list[Glyph] = list(text)
        for found in CONTEXTUAL.finditer(text):
            start, end = found.span()
            if start > 0 and _clings(text[start]):
                start -= 1
            glyphs[start:end], advances[start:end] = self._words[text[start:end]]
        return Shaped(glyphs, advances)

    def advance(self, glyph: str, following: str) -> int:
        """What `shape` gives one character before another, if neither is a square."""
        return self._advances[glyph, following]

    def advances(self, glyphs: str) -> list[int]:
        """What `shape` gave these glyphs, if none is a square."""
        advances = self._kerned(glyphs)
        self._kern_across_blanks(glyphs, advances)
        return advances

    def upright(self, text: str, *, together: bool) -> Shaped:
        """In a vertical line, with letters and digits standing: each in one em, or all in one."""
        return self.shape(text)

    @property
    def drop(self) -> int:
        """Pixels from the line's baseline down to the one that letters stand on."""
        return 0

    def cluster(self, glyph: Glyph) -> Cluster:
        return self._ordinary[glyph] if isinstance(glyph, str) else glyph

    def emboldening(self, face: Face) -> float:
        """Pixels to thicken strokes by, where a face has no bold of its own."""
        return self.size / 32 if self.typeface.bold and not face.bold else 0.0

    def _pixels(self, face: Face, ems: float) -> int:
        extra = 0 if ems == 1 else self.emboldening(face)  # a bold square stays on the grid
        return round(ems * self.size + extra) if ems > 0 else 0

    def _ligature(self, found: re.Match[str]) -> str:
        return self._ligatures[found[0]]

    def _joined(self, letters: str) -> str:
        """The letters as the longest ligature that their face has."""
        face = self._ordinary["f"].face
        is_monospaced = face.advance(face.index("i")) == face.advance(face.index("m"))
        loses_a_dot = "i" in letters and self.typeface.language in ("tr", "az")  # `ı` is a letter
        if not (is_monospaced or loses_a_dot) and face.ligature(letters):
            return padded(next(k for k, v in LIGATURES.items() if v == letters), len(letters))
        if len(letters) == 2:
            return letters
        tail = self._ligatures[letters[1:]]
        return "f" + tail if NO_GLYPH in tail else self._ligatures["ff"] + letters[2]

    def _kerned(self, text: str) -> list[int]:
        return [*map(self._advances.__getitem__, zip(text, text[1:] + NO_GLYPH, strict=False))]

    def _with_squares(self, text: str) -> list[int]:
        """Nothing is kerned with a square, so thousands of characters make no pairs."""
        advances, start = [*map(self._unkerned.__getitem__, text)], 0
        for others_end, end in (*map(re.Match.span, SQUARES.finditer(text)), (len(text), 0)):
            if others_end - start > 1:
                advances[start:others_end] = self._kerned(text[start:others_end])
            start = end
        return advances

    def _kern_across_blanks(self, text: str, advances: list[int]) -> None:
        end = 1
        while (start := text.find(NO_GLYPH, end)) > 0:
            end = start + 1
            while text.startswith(NO_GLYPH, end):
                end += 1
            advances[start - 1] = self._advances[text[start - 1], text[end : end + 1] or NO_GLYPH]

    def _find(self, character: str) -> tuple[Face, int]:
        if letters := LIGATURES.get(character):  # a face need not give its ligatures a code
            face = self._ordinary["f"].face
            if index := face.ligature(letters):
                return face, index
        return self.typeface.find(character)

    def _ordinary_form(self, character: str) -> Cluster:
        if _is_unseen(character):
            character = " " if character.isspace() else NO_GLYPH
        if character == NO_GLYPH:
            return Cluster(self.typeface.face_for(" "), (), 0, self.size)
        (face, index), size = self._find(character), self.size
        if self.typeface.small_caps and character.islower():
            face, index, size = self._small_capital(character, face)
        outlines = () if character.isspace() else ((index, 0, 0),)
        advance = self._pixels(face, face.advance(index) * size / self.size)
        if character in " \xa0" and self.size < SMALL_TYPE and 3 * advance < self.size:
            advance = math.ceil(face.advance(index) * self.size)
        return self._placed(Cluster(face, outlines, advance, size), character)

    def _rounding(self, character: str) -> float:
        face, outlines, advance, size, *_ = self._ordinary[character]
        return face.advance(outlines[0][0]) * size - advance if outlines else 0.0

    def _placed(self, cluster: Cluster, character: str) -> Cluster:
        """The cluster that starts with `character`, as it lies in this font's lines."""
        return cluster

    def _small_capital(self, letter: str, face: Face) -> tuple[Face, int, int]:
        """The face's own, or else a capital at a smaller size."""
        own = face.shape(letter, {"smcp": True})
        if len(own) == 1 and own[0].outline != face.index(letter):
            return face, own[0].outline, self.size
        capital = recased(letter, "uppercase", "")
        return *self.typeface.find(capital), round(_SMALL_CAPITAL * self.size)

    def _advance(self, pair: tuple[str, str]) -> int:
        first = self._ordinary[pair[0]]
        if pair[1] == NO_GLYPH:
            return first.advance
        second, text = self._ordinary[pair[1]], pair[0] + pair[1]
        alike = first.outlines and second.outlines and first.face is second.face
        if not (alike and self._kerns(text)):
            return first.advance
        letters, following = LIGATURES.get(pair[0], pair[0]), LIGATURES.get(pair[1], pair[1])
        if (ems := first.face.kerned(letters, following[0])) is None:
            return first.advance
        # The painter counts on a glyph keeping at least half of its advance.
        return max(self._pixels(first.face, ems), first.advance // 2)

    def _kerns(self, pair: str) -> bool:
        is_plain = pair.isascii() or not (SQUARES.match(pair) or CONTEXTUAL.search(pair))
        return is_plain and not self.typeface.small_caps

    def _shape_in_context(self, text: str) -> Shaped:
        glyphs: list[Glyph] = [CONTINUED] * len(text)
        advances = [0] * len(text)
        start = 0
        for face, run in groupby(self._faces(text)):
            end = start + len(list(run))
            for at, parts in face.clusters(text[start:end], self.typeface.language):
                cluster = self._clusters[face, text[start + at], parts]
                glyphs[start + at], advances[start + at] = cluster, cluster.advance
            start = end
        return Shaped(glyphs, advances)

    def _cluster_of(self, shaped: tuple[Face, str, Parts]) -> Cluster:
        """A script has few clusters, however many words they spell."""
        face, character, parts = shaped
        outlines, pen = [], 0.0
        for outline, advance, x, y in map(face.in_ems, parts):
            outlines.append((outline, round((pen + x) * self.size), round(y * self.size)))
            pen += advance
        shown = tuple(outlines[:_MOST_OUTLINES])
        return self._placed(Cluster(face, shown, self._pixels(face, pen), self.size), character)

    def _faces(self, text: str) -> list[Face]:
        """A mark is drawn by its letter's face; failing that, the letter by its mark's."""
        faces = [self._ordinary[character].face for character in text]
        if faces.count(faces[0]) == len(faces):
            return faces
        faces, letter = [], 0
        for at, character in enumerate(text):
            face = self._ordinary[character].face
            if not (at and _clings(character)):
                letter = at
                if text[at - 1 : at] == JOINER:  # it shapes the letter after it too
                    faces[-1] = face
            elif _is_unseen(character) or faces[-1].index(character):
                face = faces[-1]
            elif at - letter < _MOST_OUTLINES and all(map(face.index, text[letter:at])):
                faces[letter:] = [face] * (at - letter)
            faces.append(face)
        return faces


def _is_unseen(character: str) -> bool:
    """Whether it is a control or a variation selector, with no glyph of its own."""
    selects = "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"
    return selects or unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zp")


def _clings(character: str) -> bool:
    """Whether a character is a mark or joiner, which belongs with the one before it."""
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
