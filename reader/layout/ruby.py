"""Ruby: small text over its base, or to the right of it in a vertical line.

The base stays in the passage, where it is broken and justified like any text. Its annotation is
taken out, and goes with the line that holds the base's end.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import Text
from reader.layout.passage import Passage
from reader.layout.pictures import SizedPiece
from reader.text.font import Font, Shaped
from reader.text.scripts import UNSPACED, has_right_to_left

_WIDEST = 0.75  # of a line; wider ruby could not be kept whole, and follows its base instead
_MAY_BE_OVERHUNG = re.compile("[\u3001\u3002\u3041-\u30ff ]")  # never taken for part of the base


class Ruby(NamedTuple):
    start: int
    end: int
    """Of the base, in the passage."""
    text: str
    font: Font
    ink: int
    shaped: Shaped
    overhang: tuple[int, int] = (0, 0)
    """How far it may reach over the text before and after the base."""
    lead: int = 0
    """Pixels of the base's last advance that belong before its first character."""


def take_ruby(
    pieces: Sequence[SizedPiece], room: int, geometry: Geometry
) -> tuple[Passage, list[Ruby]] | None:
    """The passage without its annotations, spaced to make room for them.

    `None` if it has right-to-left text.
    """
    kept: list[SizedPiece] = []
    pairs: list[tuple[list[SizedPiece], Ruby]] = []
    base: list[SizedPiece] = []
    for role, group in groupby(pieces, lambda piece: piece.style.ruby):
        run = list(group)
        if role == "text" and (ruby := _annotation(base, run, room, geometry)):
            pairs.append((base, ruby))
        else:
            kept += run
        base = run if role == "base" else []
    passage = Passage(kept, geometry)
    if passage.reordering:
        return None
    ranges = {id(span.piece): span for span in passage.spans}
    rubies = []
    for base, ruby in pairs:
        spans = [ranges[id(piece)] for piece in base if id(piece) in ranges]
        start, end = spans[0].start, spans[-1].end
        text = passage.text[start:end]
        start, end = end - len(text.lstrip()), start + len(text.rstrip())
        rubies.append(ruby._replace(start=start, end=end))
    passage.is_prose = False
    passage.unbroken = {at for ruby in rubies for at in range(ruby.start + 1, ruby.end)}
    bases = {at for ruby in rubies for at in (ruby.start, ruby.end - 1)}
    return passage, [_with_room(ruby, passage, bases) for ruby in rubies]


def _annotation(
    base: list[SizedPiece], run: list[SizedPiece], room: int, geometry: Geometry
) -> Ruby | None:
    """`None` if it has to stay in the line."""
    if not base or not all(isinstance(piece, Text) and piece.origin != "added" for piece in run):
        return None
    under, text = Passage(base, geometry), Passage(run, geometry).text.strip()
    if not under.text.strip() or not text or has_right_to_left(text):
        return None
    style, size = run[0].style, geometry.ruby_size(under.spans[0].font.size)
    font = geometry.at_size(size).font[style]
    shaped = font.shape(text)
    if max(sum(under.advances), sum(shaped.advances)) > _WIDEST * room:
        return None
    return Ruby(0, 0, text, font, style.ink, shaped)


def _with_room(ruby: Ruby, passage: Passage, bases: set[int]) -> Ruby:
    """A base that is shorter than its ruby is spread out, as far as overhanging does not help."""
    start, end, advances = ruby.start, ruby.end, passage.advances

    def overhang(at: int, beyond: int) -> int:
        if at < 0 or at in bases or not _MAY_BE_OVERHUNG.match(passage.text, at):
            return 0
        return min(ruby.font.size, advances[at] // 2) if beyond in bases else ruby.font.size

    before, after = overhang(start - 1, start - 2), overhang(end, end + 1)
    parting = 0 if UNSPACED.match(ruby.text) else ruby.font.size // 3  # as between words
    lack = sum(ruby.shaped.advances) + parting - sum(advances[start:end]) - before - after
    lead = 0
    if lack > 0:
        glyphs = [at for at in range(start, end) if advances[at]] or [start]
        spread = glyphs if UNSPACED.match(passage.text, start) else glyphs[-1:]
        each, spare = divmod(lack, len(spread))
        for at in spread:
            advances[at] += each
        advances[spread[-1]] += spare
        lead = (each + spare) // 2
    return ruby._replace(overhang=(before, after), lead=lead)
