"""Gathers pieces into display objects, and the margins, markers and breaks that come between."""

import re

from reader.layout.objects import DisplayObject, Lead, Marker, Origin, Paragraph, Piece, Rule, Text
from reader.style.style import Break, Style

_MOST_BLANK_LINES = 2
_PIECE_WEIGHT = 8  # so that a paragraph of many tiny pieces counts as long too
_BLANK = re.compile(r"(?:\s++|&(?:nbsp|ensp|emsp|#160|#[xX][aA]0|#12288);)*+")


class Assembler:
    def __init__(self, lead: Lead) -> None:
        self.objects: list[DisplayObject] = []
        self.pieces: list[Piece] = []
        self.length = 0
        """Of the pieces."""
        self.has_ink = False
        self.markers: tuple[Marker, ...] = lead.markers
        self.starts_block = lead.starts_block
        self.boxes_open = lead.boxes_open
        self._space = lead.space
        self._blank_lines = lead.blank_lines
        self._page_break: Break = lead.page_break

    def lead(self) -> Lead:
        return Lead(
            self._space,
            self._blank_lines,
            self.markers,
            self._page_break,
            self.starts_block,
            self.boxes_open,
        )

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
        if isinstance(last, Text) and (last.start + len(last.source), last.origin) == (
            start,
            origin,
        ):
            self.pieces[-1] = last._replace(source=last.source + source)  # the lexer cut it
        else:
            self.pieces.append(Text(source, start, style, origin))

    def add_rule(self, style: Style, at: int) -> None:
        after_heading = self._page_break == "avoid"
        self.objects.append(Rule(self._take_lead(style), style, at))
        if after_heading:  # a heading's rule does not release it from its text
            self._page_break = "avoid"

    def break_line(self, block: Style, at: int) -> None:
        if self.pieces:
            self.end_paragraph(block, at)
        else:
            self._add_blank_line()

    def end_paragraph(self, block: Style, at: int) -> None:
        if not self.pieces:
            return
        if self.has_ink:
            self.objects.append(Paragraph(self._take_lead(block), block, at, self.pieces))
            if block.heading:
                self._page_break = "avoid"
        else:
            self._add_blank_line()
        self.pieces, self.length, self.has_ink = [], 0, False

    def start_block(self, style: Style) -> None:
        self.starts_block = True
        self._between_blocks(style, style.space_before, style.break_before)

    def end_block(self, style: Style) -> None:
        self.starts_block = False
        if style.has_box and self.boxes_open >= len(style.boxes):
            self.boxes_open = len(style.boxes) - 1
            self._space, self._blank_lines = 0.0, 0  # the box's padding stands for these
            # With no object here, the stretch before has looked ahead and closed its own.
            if self.objects:
                last = self.objects[-1]
                self.objects[-1] = last._replace(boxes_closed=last.boxes_closed + 1)
        self._between_blocks(style, style.space_after, style.break_after)

    def _between_blocks(self, style: Style, space: float, page_break: Break) -> None:
        # At the top of a box, its padding stands for the margins inside it.
        if space > self._space and len(style.boxes) - style.has_box <= self.boxes_open:
            self._space = space
        if page_break != "auto" and self._page_break != "page":
            self._page_break = page_break

    def _add_blank_line(self) -> None:
        """Blank lines are space, not lines, so none can start a page or fill one."""
        self._blank_lines = min(self._blank_lines + 1, _MOST_BLANK_LINES)

    def _take_lead(self, style: Style) -> Lead:
        lead = self.lead()
        self._space, self._blank_lines, self.markers = 0.0, 0, ()
        self._page_break, self.starts_block, self.boxes_open = "auto", False, len(style.boxes)
        return lead
