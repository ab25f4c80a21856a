"""Where a line may end: Unicode's rules (UAX #14), tailored."""

import re
from itertools import accumulate

from unicode_segmentation_rs import line_break_units

from reader.text.scripts import SOFT_HYPHEN, SQUARES

# Unicode cannot tell which way a quotation mark faces, so it forbids a break on both sides.
# Where the context tells, the mark is read as a bracket. Rows: (a quick test, pattern, stand-in).
_TAILORINGS = (
    (" (", r"[”’\"'] \((?<=\S...)", ") ("),
    ("« ", r"(?<!\S)«(?= )", "("),
    (" »", r"(?<= )»(?!\w)", ")"),
    ("—", r"—[“‘\"'](?=\w)", "—("),
)
_CHINESE_TAILORINGS = (
    ("“", "“", "「"),
    ("”", "”", "」"),
    ('"', '："', "：「"),
    ('"', '(?<=[。！？…])"', "」"),
)


def break_opportunities(text: str, *, soft_hyphens: bool) -> list[int]:
    """The indexes that a line may end before, in order. The last is `len(text)`."""
    chinese = not text.isascii() and SQUARES.search(text)
    for needed, pattern, stand_in in _CHINESE_TAILORINGS if chinese else _TAILORINGS:
        if needed in text:
            text = re.sub(pattern, stand_in, text)
    if not chinese:
        text = text.replace("—", "–")  # a dash stays with the word before it, as a hyphen would
    if not soft_hyphens:
        text = text.replace(SOFT_HYPHEN, "\u2060")
    return list(accumulate(map(len, line_break_units(text))))
