"""What kind of box an element makes, of the few kinds that a page of text needs."""

from typing import NamedTuple

from reader.style.properties import Declared
from reader.style.style import Style
from reader.style.values import AUTO

PAGE = ("html", "body")
"""Their margins and backgrounds are the user's to choose."""

_BLOCKS = ("block", "flex", "list-item", "table-cell")
_NEVER_FLOATED = ("::", "table", "tbody", "tr", "td", "th", *PAGE)
_WIDEST_FLOAT = {"%": 55, "px": 400, "em": 25, "rem": 25, "auto": 0}
_INITIAL_SIZES = {"%": 150, "px": 24, "em": 1.5, "rem": 1.5, "auto": 1}


class Kind(NamedTuple):
    is_block: bool
    is_item: bool = False
    is_cell: bool = False
    floats: str = ""
    is_initial: bool = False
    stands_apart: bool = False
    """For an inline element that is not part of the sentence around it."""


def kind_of(name: str, declared: Declared, parent: Style) -> Kind:
    display, side = declared.get("display", "inline"), declared.get("float", "")
    if name in PAGE or name == "table":
        return Kind(is_block=True)
    if display == "list-item" and (side or parent.is_flex):  # a menu bar
        return Kind(is_block=False, stands_apart=True)
    is_block = display in _BLOCKS and name != "::first-letter"
    if side and name not in _NEVER_FLOATED:
        size, width = declared.get("font-size", AUTO), declared.get("width", AUTO)
        is_initial = side == "left" and not is_block and size.amount >= _INITIAL_SIZES[size.unit]
        # Links are floated to line them up, and wide blocks to make the columns of a page.
        is_aside = name != "a" and (is_block or side == "right" or width != AUTO)
        if is_initial or name == "img" or (is_aside and width.amount <= _WIDEST_FLOAT[width.unit]):
            return Kind(is_block=True, floats=side, is_initial=is_initial)
    is_moved = declared.get("position") == "absolute" or (side and name != "::first-letter")
    return Kind(
        is_block,
        is_item=display == "list-item",
        is_cell=display == "table-cell" and name in ("td", "th"),
        stands_apart=bool(is_moved) or display == "inline-block" or parent.is_flex,
    )
