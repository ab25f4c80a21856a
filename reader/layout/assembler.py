"""Gathers pieces into display objects, and the margins, markers and breaks that come between."""

import re

from reader.layout.chapters import opens_chapter
from reader.layout.objects import (
    Band,
    DisplayObject,
    Float,
    Lead,
    Origin,
    Paragraph,
    Piece,
    Rule,
    TableRun,
    Text,
)
from reader.style.style import Break, Style

_MOST_BLANK_LINES = 2
_PIECE_WEIGHT = 8  # so that a paragraph of many tiny pieces counts as long too
BLANK = (
    r"(?:[\s\xad\u200b\ufeff]++"
    r"|&(?i:nbsp|e[mn]sp|shy|#160|#12288|#8203|#65279|#x(?:a0|200b|feff));)*+"
)
"""Source text that shows nothing."""
_BLANK = re.compile(BLANK)
NEWLINES = {
    "literal": re.compile(r"\r\n?|\n"),
    "source": re.compile(r"\r\n?|\n|&#0*10;|&#[xX]0*[aA];|&NewLine;"),
}
# How much text may flow around a float, in characters. Each paragraph counts for a line more.
_BESIDE_FLOAT, _BESIDE_INITIAL, _LINE = 1600, 400, 50
_FURTHEST_LIFT = 300

_new = tuple.__new__  # twice as quick as calling a NamedTuple


def _is_text(piece: Piece) -> bool:
    return isinstance(piece, Text)


class Assembler:
    def __init__(self, lead: Lead) -> None:
        self.objects: list[DisplayObject] = []
        self.pieces: list[Piece] = []
        self.length = 0
        """Of the pieces."""
        self.has_ink = False
        self.float: Float | None = None
        """The one that text is flowing around."""
        self._left_beside = 0
        self.follow(lead)

    def follow(self, lead: Lead) -> None:
        """Take it as what comes before the next object."""
        (
            self._space,
            self._blank_lines,
            self.markers,
            self._page_break,
            self.starts_block,
            self.boxes_open,
            _,
        ) = lead

    def lead(self) -> Lead:
        before = self._space, self._blank_lines, self.markers, self._page_break, self.starts_block
        return _new(Lead, (*before, self.boxes_open, self.float is not None))

    def add(self, piece: Piece, *, ink: bool = True) -> None:
        """A piece without ink matters only between others."""
        if ink or self.pieces:
            self.pieces.append(piece)
            self.length += _PIECE_WEIGHT + (len(piece.source) if isinstance(piece, Text) else 0)
            self.has_ink |= ink

    def add_text(self, source: str, start: int, style: Style, origin: Origin) -> None:
        self.length += len(source) + _PIECE_WEIGHT
        if not self.has_ink:
            self.has_ink = not (
                _BLANK.fullmatch(source) if origin == "source" else source.isspace()
            )
        last = self.pieces[-1] if self.pieces else None
        if (
            isinstance(last, Text)
            and last.start + len(last.source) == start
            and last[2:] == (style, origin)
        ):
            self.pieces[-1] = last._replace(source=last.source + source)  # the lexer cut it
        else:
            self.pieces.append(_new(Text, (source, start, style, origin)))

    def add_rule(self, style: Style, at: int) -> None:
        after_heading = self._page_break == "avoid"
        self.objects.append(Rule(self._take_lead(style), style, at))
        if after_heading:  # a heading's rule does not release it from its text
            self._page_break = "avoid"

    def add_band(self, band: Band) -> None:
        self.end_paragraph(band.style, band.end)
        self.float = None
        self.objects.append(band._replace(lead=self._take_lead(band.style)))
        if band.is_head:
            self._page_break = "avoid"

    def follows_run(self, run: TableRun) -> bool:
        last = self.objects[-1] if self.objects else None
        return not self.pieces and (last is None or (isinstance(last, Band) and last.run == run))

    def add_float(self, style: Style, block: Style, objects: list[DisplayObject], at: int) -> None:
        if self.length > _FURTHEST_LIFT:  # the paragraph's first line is too far from here
            [first, *rest] = objects
            if not rest and isinstance(first, Paragraph) and all(map(_is_text, first.pieces)):
                gap = Text(" ", first.pieces[0].start, block, "added")
                for piece in (gap, *first.pieces, gap._replace(start=at)):
                    self.add(piece)
                return
            self.end_paragraph(block, at)
        shares_paragraph = bool(self.pieces and self.objects) and self.objects[-1] is self.float
        lead = Lead(
            self._space, self._blank_lines, (), self._page_break, beside_float=shares_paragraph
        )
        self.float = Float(lead, style, at, block, objects)
        self.objects.append(self.float)
        self._left_beside = _BESIDE_INITIAL if style.is_initial else _BESIDE_FLOAT
        self._page_break = "auto"
        self.length += _PIECE_WEIGHT * bool(self.pieces)

    def interrupt(self, style: Style) -> None:
        """Clear a float and break the page, if the element that starts asks for that."""
        if self.float and style.clears in ("both", self.float.style.floats):
            self.float = None
        if style.break_before != "auto":
            self.break_page(style.break_before)

    def extend(self, objects: list[DisplayObject]) -> None:
        """Take objects that were gathered apart, and put this lead before the first."""
        if objects:
            first, *rest = objects
            self.float = None
            own, theirs = self._take_lead(first.style), first.lead
            lead = theirs._replace(
                space=max(own.space, theirs.space),
                markers=own.markers + theirs.markers,
                page_break=own.page_break,
            )
            self.objects += [first._replace(lead=lead), *rest]

    def absorb(self, inner: "Assembler") -> None:
        """Carry on from where another assembler has got to."""
        if inner.objects or inner.pieces:
            self.extend(inner.objects)
            self.pieces += inner.pieces
            self.length, self.has_ink = self.length + inner.length, self.has_ink or inner.has_ink
            self.markers += inner.markers
            self.starts_block, self.boxes_open = inner.starts_block, inner.boxes_open
            self.float, self._left_beside = inner.float, inner._left_beside
            self._space, self._page_break = max(self._space, inner._space), inner._page_break

    def break_page(self, page_break: Break) -> None:
        if page_break != "auto" and self._page_break != "page":
            self._page_break = page_break

    def break_line(self, block: Style, at: int) -> None:
        if self.pieces:
            self.end_paragraph(block, at)
        else:
            self._add_blank_line()

    def end_paragraph(self, block: Style, at: int) -> None:
        if not self.pieces:
            return
        if self.has_ink:
            # A chapter's title stays with its part's, if that comes just before it.
            if block.heading and self._page_break != "avoid" and self.starts_block:
                self.break_page("page" if opens_chapter(block.heading, self.pieces) else "auto")
            self.objects.append(
                _new(Paragraph, (self._take_lead(block), block, at, self.pieces, 0))
            )
            if block.heading:
                self._page_break = "avoid"
            if self.float:
                self._left_beside -= self.length + _LINE
                self.float = self.float if self._left_beside > 0 else None
        else:
            self._add_blank_line()
        self.pieces, self.length, self.has_ink = [], 0, False

    def start_block(self, style: Style, outer: Style, at: int) -> None:
        if self.pieces:
            self.end_paragraph(outer, at)
        self.starts_block = True
        self.interrupt(style)
        self._leave_space(style, style.space_before)

    def end_block(self, style: Style, at: int) -> None:
        self.end_paragraph(style, at)
        self.starts_block = False
        if style.is_whole and self._page_break == "inside":
            self._page_break = "auto"
        if style.has_box and self.boxes_open >= len(style.boxes):
            self.boxes_open = len(style.boxes) - 1
            self._space, self._blank_lines = 0.0, 0  # the box's padding stands for these
            # With no object here, the stretch before has looked ahead and closed its own.
            if self.objects:
                last = self.objects[-1]
                self.objects[-1] = last._replace(boxes_closed=last.boxes_closed + 1)
        self._leave_space(style, style.space_after)
        if style.break_after != "auto":
            self.break_page(style.break_after)

    def _leave_space(self, style: Style, space: float) -> None:
        # At the top of a box, its padding stands for the margins inside it.
        if space > self._space and len(style.boxes) - style.has_box <= self.boxes_open:
            self._space = space

    def _add_blank_line(self) -> None:
        """Blank lines are space, not lines, so none can start a page or fill one."""
        if self._blank_lines < _MOST_BLANK_LINES:
            self._blank_lines += 1

    def _take_lead(self, style: Style) -> Lead:
        lead = self.lead()
        self._space, self._blank_lines, self.markers = 0.0, 0, ()
        self._page_break = "inside" if style.keeps_whole else "auto"
        self.starts_block, self.boxes_open = False, len(style.boxes)
        return lead
