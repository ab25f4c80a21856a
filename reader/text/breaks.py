"""Where a line may end: Unicode's rules (UAX #14), tailored."""

import re
from itertools import accumulate

from unicode_segmentation_rs import line_break_units

from reader.text.scripts import SOFT_HYPHEN, SQUARES

_QUOTE_AFTER_DASH = re.compile(r"—[“‘\"'](?=\w)")


def break_opportunities(text: str, *, soft_hyphens: bool) -> list[int]:
    """The indexes that a line may end before, in order. The last is `len(text)`."""
    if not text.isascii():
        if SQUARES.search(text):
            # In Chinese, curly quotes open and close as brackets do, with no spaces around them.
            text = text.replace("“", "「").replace("”", "」")
        elif "—" in text:
            # A dash stays with the word before it, as a hyphen would, and lets a quotation go.
            text = _QUOTE_AFTER_DASH.sub("—(", text).replace("—", "–")
        if not soft_hyphens:
            text = text.replace(SOFT_HYPHEN, "\u2060")
    return list(accumulate(map(len, line_break_units(text))))
