"""Pass one over a table: how narrow and how wide each column could be. No row is kept."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import (
    Band,
    Cell,
    DisplayObject,
    Float,
    Paragraph,
    Picture,
    Text,
    lone_text,
)
from reader.layout.passage import Passage
from reader.layout.pictures import size_picture
from reader.style.style import Distance
from reader.text.breaks import break_opportunities

# (ems of text, ems a line): so much text is not worth reading in lines shorter than this.
_COMFORT = ((400, 18), (150, 11), (30, 7), (0, 4))
_NARROWEST_PICTURE = 3  # ems


class Needs(NamedTuple):
    """Widths in pixels."""

    least: int = 0
    """With no word split, and no text squeezed."""
    most: int = 0
    """With no line wrapped."""
    wanted: Distance | None = None
    """What the author asked for."""

    def joined(self, other: "Needs") -> "Needs":
        return Needs(
            max(self.least, other.least), max(self.most, other.most), self.wanted or other.wanted
        )


def column_needs(
    bands: Iterable[Band], geometry: Geometry, known: Sequence[Needs] = ()
) -> list[Needs]:
    """Each column's needs, padding included, on top of those already `known`."""
    columns, spanning = list(known), []
    seen: set[object] = set()  # a column's values repeat, and change nothing the second time
    for band in bands:
        for cell in band.cells:
            columns += [Needs()] * (cell.column + 1 - len(columns))
            if cell.columns == 1:
                if (value := _plain_value(cell)) is None or value not in seen:
                    columns[cell.column] = columns[cell.column].joined(_cell_needs(cell, geometry))
                    seen.add(value)
            else:
                spanning.append((cell.columns, cell.column, _cell_needs(cell, geometry)))
        for index, look in enumerate(band.run.columns[: len(columns)]):
            if look.width:
                columns[index] = columns[index]._replace(wanted=look.width)
    for span, first, needs in sorted(spanning, key=lambda each: each[:2]):
        columns[first : first + span] = _widened(columns[first : first + span], needs)
    return columns


def _plain_value(cell: Cell) -> object:
    """All that a cell's needs depend on, if it holds one piece of text."""
    text = lone_text(cell)
    return text and (cell.column, cell.style, cell.objects[0].style, text._replace(start=0))


def _widened(columns: list[Needs], spanning: Needs) -> list[Needs]:
    weights = [column.most + 1 for column in columns]
    least = share(max(spanning.least - sum(column.least for column in columns), 0), weights)
    most = share(max(spanning.most - sum(column.most for column in columns), 0), weights)
    return [
        Needs(column.least + one, max(column.most + other, column.least + one), column.wanted)
        for column, one, other in zip(columns, least, most, strict=True)
    ]


def share(amount: int, weights: Sequence[float]) -> list[int]:
    """Whole parts of `amount` that add up to it, in proportion to `weights`."""
    totals = list(accumulate(weights, initial=0))
    edges = [round(amount * total / (totals[-1] or 1)) for total in totals]
    return [after - before for before, after in pairwise(edges)]


def _cell_needs(cell: Cell, geometry: Geometry) -> Needs:
    look = cell.style.cell
    _, right, _, left = geometry.padding[look]
    least, most, _ = content_needs(cell.objects, geometry)
    return Needs(least + left + right, most + left + right, look.width)


def content_needs(objects: Sequence[DisplayObject], geometry: Geometry) -> Needs:
    needs, amount = Needs(), 0
    for run, group in groupby(objects, lambda item: item.run if isinstance(item, Band) else None):
        if run:
            columns = column_needs((each for each in group if isinstance(each, Band)), geometry)
            least, most = sum(c.least for c in columns), sum(c.most for c in columns)
            needs = needs.joined(Needs(least + geometry.stroke(2), most + geometry.stroke(2)))
            continue
        for item in group:
            if isinstance(item, Float):
                needs = needs.joined(content_needs(item.objects, geometry))
            elif isinstance(item, Paragraph):
                own, length = _paragraph_needs(item, geometry)
                needs, amount = needs.joined(own), amount + length
    comfort = next(ems for text, ems in _COMFORT if amount >= text * geometry.em)
    return needs._replace(least=max(needs.least, min(needs.most, comfort * geometry.em)))


def _paragraph_needs(paragraph: Paragraph, geometry: Geometry) -> tuple[Needs, int]:
    """Its needs, and the length of its text."""
    style, em = paragraph.style, geometry.em
    # A picture may shrink, and never claims more than its share from the text beside it.
    room = (geometry.measure * 2 // 5, geometry.depth)
    pieces = [
        size_picture(p, room, geometry) if isinstance(p, Picture) else p for p in paragraph.pieces
    ]
    large = [piece for piece in pieces if not isinstance(piece, Text) and piece.stands_alone]
    passage = Passage([piece for piece in pieces if piece not in large], geometry)
    text, edges = passage.text, list(accumulate(passage.advances, initial=0))
    longest = length = edges[len(text.rstrip())]
    if not (text.isascii() and text.replace(".", "").isalnum()):  # one word, or a number
        units = pairwise([0, *break_opportunities(text)])
        ends = ((start, start + len(text[start:end].rstrip())) for start, end in units)
        longest = max((edges[end] - edges[start] for start, end in ends), default=0)
    if longest > geometry.measure:  # it has to be split in any case
        longest = geometry.measure // 3
    picture = max((piece.width for piece in large), default=0)
    least, most = max(longest, min(picture, _NARROWEST_PICTURE * em)), max(length, picture)
    start, end, walls = style.insets
    beside = start.ems + end.ems + max(style.indent.ems, 0) + walls + len(paragraph.lead.markers)
    if not (beside or start.share or end.share):
        return Needs(least, most), length
    rest = max(1 - start.share - end.share, 0.45)
    least, most = (int((width + beside * em) / rest) + 1 for width in (least, most))
    return Needs(least, most), length
