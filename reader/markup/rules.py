"""All that the tables say about one HTML start tag, gathered so that it costs one look-up."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from reader.budget import Budget, Memo
from reader.markup import elements
from reader.markup.elements import IMPLIED_ENDINGS, Ending
from reader.markup.lexer import RAW_TEXT

# How an element's content is read. These stand for the specification's insertion modes.
PROLOGUE: Final = "prologue"  # before the body: the root, `html`, `head` and `frameset`
FLOW: Final = "flow"
RAW: Final = "raw"
GRID: Final = "grid"
COLUMNS: Final = "columns"
SVG: Final = "svg"
MATH: Final = "math"
FALLBACK: Final = "fallback"  # `noscript` in the body; it is flow, but its text needs a look
ESCAPED: Final = "escaped"  # `noscript` whose markup was turned into text when the page was saved

_CONTENT = {
    **dict.fromkeys(RAW_TEXT, RAW),
    **dict.fromkeys(elements.TABLE_GRID, GRID),
    "colgroup": COLUMNS,
    "math": MATH,
    "noscript": FALLBACK,
    "svg": SVG,
}
_IRREGULAR = elements.SKELETON | elements.TABLE_PARTS | {"image", "math", "svg"}


class Rule(NamedTuple):
    """Each mask has a bit for each of `IMPLIED_ENDINGS`."""

    regular: bool
    """In flow content, with nothing to end, the start tag only starts its element."""
    void: bool
    parents: frozenset[str]
    """For a table part, the elements in which it does no more than that."""
    content: str
    endings: tuple[tuple[int, Ending], ...]
    """The endings that the start tag implies, each with its bit."""
    implies: int
    target_of: int
    barrier_to: int


def _mask(flags: Iterable[bool]) -> int:
    return sum(flag << index for index, flag in enumerate(flags))


def _rule(name: str) -> Rule:
    endings = tuple(
        (1 << index, ending)
        for index, (ending, starts) in enumerate(IMPLIED_ENDINGS)
        if name in starts
    )
    places = elements.TABLE_PLACES.get(name, {})
    return Rule(
        regular=name not in _IRREGULAR,
        void=name in elements.VOID,
        parents=frozenset(() if name == "col" else (p for p in places if not places[p])),
        content=_CONTENT.get(name, FLOW),
        endings=endings,
        implies=sum(bit for bit, _ in endings),
        target_of=_mask(name in ending.targets for ending, _ in IMPLIED_ENDINGS),
        barrier_to=_mask(name in ending.barriers for ending, _ in IMPLIED_ENDINGS),
    )


RULES: Memo[str, Rule] = Memo(_rule, Budget(64 * 1024), lambda rule: 200)
