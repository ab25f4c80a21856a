"""Telling lines of verse from paragraphs, which markup seldom does.

Short lines with nothing between them were broken by their author, whether with `<br>` or a block
for each. One that has to wrap is not justified or hyphenated, and its turnover is indented.
"""

from collections.abc import Callable
from typing import TypeGuard

from reader.layout.objects import DisplayObject, Float, Paragraph, Text
from reader.markup.references import decode_text
from reader.text.scripts import has_squares

_LONGEST = 80  # characters
_LONGEST_SOURCE = 300


class Verse(Paragraph):
    """One line of it."""

    __slots__ = ()


def marked(
    objects: list[DisplayObject], index: int, reach: Callable[[int], bool], *, follows: bool
) -> DisplayObject:
    """An object, as `Verse` if it is that.

    `reach` parses up to an index, if there is one. If the stretch `follows` another, what came
    last there is taken to be short.
    """
    item = objects[index]
    if not _is_short(item):
        return item
    before, after = index - 1, index + 1
    if before > 0 and isinstance(objects[before], Float):  # a line number
        before -= 1
    if _is_close(item) and (_is_short(objects[before]) if before >= 0 else follows):
        return Verse(*item)
    if reach(after) and isinstance(objects[after], Float):
        after += 1
    is_first = reach(after) and _is_close(objects[after]) and _is_short(objects[after])
    return Verse(*item) if is_first else item


def _is_close(item: DisplayObject) -> bool:
    lead = item.lead
    return not (lead.space or lead.blank_lines or lead.page_break == "page")


def _is_short(item: DisplayObject) -> TypeGuard[Paragraph]:
    """Chinese and Japanese are left out: their prose is often in short lines too."""
    style, lead = item.style, item.lead
    if not isinstance(item, Paragraph) or lead.markers or style.heading or style.type.keeps_lines:
        return False
    if lead.starts_block and max(style.indent) > 0:
        return False
    source = ""
    for piece in item.pieces:
        if not isinstance(piece, Text) or len(source) + len(piece.source) > _LONGEST_SOURCE:
            return False
        if piece.origin != "added":
            source += piece.source
    text = " ".join(decode_text(source).split())
    return 0 < len(text) <= _LONGEST and not has_squares(text)
