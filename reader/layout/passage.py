"""A paragraph's pieces joined into one string and measured, with the way back to the source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import Text
from reader.layout.pictures import SizedPicture
from reader.markup.references import decode_text, decoded_offsets
from reader.text.case import recased
from reader.text.font import Font, Glyph, Shaped
from reader.text.whitespace import Collapser

OBJECT = "\ufffc"  # stands for a picture; Unicode allows a break on either side of it


class Span(NamedTuple):
    """The range of a passage's text that one piece became."""

    start: int
    end: int
    piece: Text | SizedPicture
    font: Font
    glyphs: Sequence[Glyph]

    @property
    def is_document_text(self) -> bool:
        piece = self.piece
        return isinstance(piece, Text) and piece.origin != "added"


class Passage:
    __slots__ = ("_ends", "_ink_offsets", "advances", "spans", "text")

    def __init__(self, pieces: Sequence[Text | SizedPicture], geometry: Geometry) -> None:
        collapser = Collapser()
        for piece in pieces:
            if not isinstance(piece, Text):
                collapser.add(OBJECT)
            elif piece.style.white_space in ("pre", "pre-wrap"):
                collapser.add_preformatted(_decoded(piece))
            else:
                collapser.add(_decoded(piece))
        self.text = "".join(collapser.texts)
        self.advances: list[int] = []
        self.spans: list[Span] = []
        for piece, text in zip(pieces, collapser.texts, strict=True):
            if text:
                font, start = geometry.font[piece.style], len(self.advances)
                if not isinstance(piece, Text):
                    glyphs, advances = Shaped("", [piece.width])
                elif piece.style.case == "none":
                    glyphs, advances = font.shape(text)
                else:
                    before = self.text[start - 1 : start]
                    glyphs, advances = font.shape(recased(text, piece.style.case, before))
                self.advances += advances
                self.spans.append(Span(start, start + len(text), piece, font, glyphs))
        self._ends = [span.end for span in self.spans]
        self._ink_offsets: tuple[list[int], list[int]] | None = None

    def spans_in(self, start: int, end: int) -> list[Span]:
        return self.spans[bisect_right(self._ends, start) : bisect_left(self._ends, end) + 1]

    def source_range(self, start: int, end: int) -> tuple[int, int]:
        """The source offsets of the first and last characters in a range that are not spaces.

        Only white space differs between a piece's decoded source and its text, so the nth
        other character of one is the nth of the other.
        """
        if self._ink_offsets is None:
            offsets = [offset for span in self.spans for offset in self._offsets_of_ink(span)]
            self._ink_offsets = list(compress(count(), _is_ink(self.text))), offsets
        indexes, offsets = self._ink_offsets
        return offsets[bisect_left(indexes, start)], offsets[bisect_left(indexes, end) - 1]

    def _offsets_of_ink(self, span: Span) -> Iterator[int]:
        piece = span.piece
        if not isinstance(piece, Text) or piece.origin == "added":
            return (piece.start for ink in _is_ink(self.text[span.start : span.end]) if ink)
        offsets = (
            count(piece.start)
            if piece.origin == "literal"
            else decoded_offsets(piece.source, piece.start)
        )
        return compress(offsets, _is_ink(_decoded(piece)))


def _decoded(piece: Text) -> str:
    return decode_text(piece.source) if piece.origin == "source" else piece.source


def _is_ink(text: str) -> Iterator[bool]:
    return map(not_, map(str.isspace, text))
