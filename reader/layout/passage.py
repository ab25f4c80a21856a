"""A paragraph's pieces joined into one string and measured, with the way back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import compress, count
from operator import not_
from typing import TYPE_CHECKING, NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import Paragraph, Text
from reader.layout.pictures import SizedPiece
from reader.markup.references import decode_text, decoded_offsets
from reader.text.case import recased
from reader.text.font import Font, Glyph, Shaped
from reader.text.scripts import (
    ISOLATE_INITIATORS,
    UNSPACED,
    has_right_to_left,
    has_squares,
    is_mostly_tall,
    starts_right_to_left,
)
from reader.text.squares import compress_runs
from reader.text.whitespace import Collapser

if TYPE_CHECKING:
    from reader.layout.reordering import Reordering

_LETTER = re.compile("(?<![&a-zA-Z])[a-zA-Z]")  # not in the name of a reference
_new = tuple.__new__  # twice as quick as calling a NamedTuple
_OPENING = 40  # characters, in which most paragraphs show their direction
_SHORTEST_PROSE = 40  # characters; a label or a cell is drawn sooner as a `GlyphRun`
OBJECT = "\ufffc"  # stands for a picture; Unicode allows a break on either side of it


class Span(NamedTuple):
    """The range of a passage's text that one piece became."""

    start: int
    end: int
    piece: SizedPiece
    font: Font
    glyphs: Sequence[Glyph]

    @property
    def is_document_text(self) -> bool:
        piece = self.piece
        return isinstance(piece, Text) and (piece.origin != "added" or piece.source.isspace())

    @property
    def is_plain(self) -> bool:
        style = self.piece.style
        marked = style.rise or style.underline or style.strike or style.highlight
        return isinstance(self.glyphs, str) and isinstance(self.piece, Text) and not marked


class Passage:
    __slots__ = (
        "_ends",
        "_ink_offsets",
        "advances",
        "is_prose",
        "is_tall",
        "is_unspaced",
        "plain_span",
        "reordering",
        "right_to_left",
        "spans",
        "text",
        "unbroken",
    )

    def __init__(
        self, pieces: Sequence[SizedPiece], geometry: Geometry, right_to_left: bool = False
    ) -> None:
        collapser = Collapser()
        for piece in pieces:
            if not isinstance(piece, Text):
                collapser.add(OBJECT)
            elif piece.style.white_space in ("pre", "pre-wrap"):
                collapser.add_preformatted(_decoded(piece))
            else:
                collapser.add(_decoded(piece))
        self.text = "".join(collapser.texts)
        squares = has_squares(self.text)
        self.is_prose = not squares and len(self.text) >= _SHORTEST_PROSE
        """Whether its lines may be `PlainRun`s. Not once an advance has been changed."""
        self.is_unspaced = squares and bool(UNSPACED.search(self.text))
        """Whether it holds any Chinese or Japanese."""
        self.advances: list[int] = []
        self.spans: list[Span] = []
        self.unbroken: Container[int] = ()
        """Indexes where no line should start."""
        self.right_to_left = right_to_left
        self.reordering: Reordering | None = None
        """`None` if all of the text reads from left to right."""
        if right_to_left:
            self._resolve_levels(pieces, collapser.texts)
        has_clusters = self._measure(pieces, collapser.texts, geometry)
        self.is_tall = has_clusters and is_mostly_tall(self.text)
        """Whether its lines need more room between them than an alphabet's."""
        if has_clusters and self._needs_levels():
            self._resolve_levels(pieces, collapser.texts)
            self._measure(pieces, collapser.texts, geometry)
        self._ends = [span.end for span in self.spans]
        self.plain_span = self.plain_span_in(0, len(self.text)) if self.spans else None
        if self.is_unspaced:
            compress_runs(self)
        self._ink_offsets: tuple[list[int], list[int]] | None = None

    def _measure(self, pieces: Sequence[SizedPiece], texts: list[str], geometry: Geometry) -> bool:
        """Says whether there were clusters or embeddings; without them nothing is reordered."""
        self.advances, self.spans, may_reorder = [], [], False
        for piece, text in zip(pieces, texts, strict=True):
            if text:
                style = piece.style
                font, start = geometry.font[style], len(self.advances)
                if style.case != "none":
                    text = recased(text, style.case, self.text[start - 1 : start])
                if not isinstance(piece, Text):
                    glyphs, advances = Shaped("", [piece.width])
                elif self.reordering:
                    glyphs, advances = self.reordering.shape(font, text, start)
                elif style.upright:
                    glyphs, advances = font.upright(text, together=style.upright == "together")
                else:
                    glyphs, advances = font.shape(text)
                if style.embeddings or not isinstance(glyphs, str):
                    may_reorder = True
                self.advances += advances
                self.spans.append(_new(Span, (start, start + len(text), piece, font, glyphs)))
        return may_reorder

    def _needs_levels(self) -> bool:
        openers = (opener for span in self.spans for opener in span.piece.style.embeddings)
        return not self.reordering and has_right_to_left(self.text + "".join(openers))

    def _resolve_levels(self, pieces: Sequence[SizedPiece], texts: list[str]) -> None:
        from reader.layout.reordering import Reordering

        embedded = zip(texts, (piece.style.embeddings for piece in pieces), strict=True)
        self.reordering = Reordering(embedded, right_to_left=self.right_to_left)

    def spans_in(self, start: int, end: int) -> list[Span]:
        return self.spans[bisect_right(self._ends, start) : bisect_left(self._ends, end) + 1]

    def plain_span_in(self, start: int, end: int) -> Span | None:
        """The one span that holds a range, if there is nothing to draw but its glyphs."""
        span = self.spans[bisect_right(self._ends, start)]
        return span if end <= span.end and span.is_plain and not self.reordering else None

    def parted_ligature(self, at: int) -> tuple[int, Shaped] | None:
        """Where the ligature that crosses an index starts, and its letters if a line ends there."""
        span = self.spans_in(at, at + 1)[0]
        start, end = at, at
        while start > span.start and not self.advances[start]:
            start -= 1
        while end < span.end and not self.advances[end] and self.text[end].isalpha():
            end += 1
        letters = self.text[start:end].lower()
        if not (start < at < end and letters.isascii()):
            return None
        head, tail = span.font.shape(letters[: at - start]), span.font.shape(letters[at - start :])
        return start, Shaped([*head.glyphs, *tail.glyphs], head.advances + tail.advances)

    def part_ligature(self, at: int) -> None:
        """For a line that ends at this index, as in `of-fice`."""
        if not self.advances[at] and (parted := self.parted_ligature(at)):
            start, (letters, advances) = parted
            self.advances[start : start + len(advances)] = advances
            number = bisect_right(self._ends, at)
            span = self.spans[number]
            glyphs = list(span.glyphs)
            glyphs[start - span.start : start - span.start + len(letters)] = letters
            as_before = "".join(map(str, glyphs)) if isinstance(span.glyphs, str) else glyphs
            self.spans[number] = span._replace(glyphs=as_before)
            self.plain_span, self.is_prose = self.plain_span and self.spans[0], False

    def font_at(self, at: int) -> Font:
        return self.spans[bisect_right(self._ends, at)].font

    def source_range(self, start: int, end: int) -> tuple[int, int]:
        """The source offsets of the first and last characters in a range that are not spaces."""
        shown = self.ink(start, end)[1]
        return min(shown), max(shown)

    def ink(self, start: int, end: int) -> tuple[list[int], list[int]]:
        """The indexes of a range's characters that are not spaces, and their source offsets.

        Only white space differs between a piece's decoded source and its text, so the nth
        other character of one is the nth of the other.
        """
        if self._ink_offsets is None:
            offsets = [offset for span in self.spans for offset in self._offsets_of_ink(span)]
            self._ink_offsets = list(compress(count(), _is_ink(self.text))), offsets
        indexes, offsets = self._ink_offsets
        shown = slice(bisect_left(indexes, start), bisect_left(indexes, end))
        return indexes[shown], offsets[shown]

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


def oriented(paragraph: Paragraph) -> Paragraph:
    """With no direction declared, a paragraph takes that of its first strong character."""
    if paragraph.style.right_to_left is None:
        for piece in paragraph.pieces:
            if isinstance(piece, Text) and (found := _first_direction(piece)) is not None:
                if not found:
                    break
                from reader.layout.turning import turned

                return turned(paragraph)
    return paragraph


def _first_direction(piece: Text) -> bool | None:
    openers = piece.style.embeddings
    if piece.origin == "added" or (openers and any(o[0] in ISOLATE_INITIATORS for o in openers)):
        return None
    letter = _LETTER.search(piece.source, 0, _OPENING)
    before = piece.source[: letter.end()] if letter else piece.source
    if before.isascii() and "&#" not in before and "&rlm" not in before:
        return False if letter or _LETTER.search(before) else None
    # Most paragraphs show their direction before any character reference needs decoding.
    found = starts_right_to_left(piece.source.partition("&")[0])
    return starts_right_to_left(_decoded(piece)) if found is None else found


def _decoded(piece: Text) -> str:
    return decode_text(piece.source) if piece.origin == "source" else piece.source


def _is_ink(text: str) -> Iterator[bool]:
    return map(not_, map(str.isspace, text))
