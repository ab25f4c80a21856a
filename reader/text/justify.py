"""Sharing a line's spare room among its gaps."""

from itertools import accumulate

from reader.text.scripts import SQUARES

_WIDEST_GAP = 1.0  # ems added to one gap; a line that needs more stays ragged
_WIDEST_SQUARE_GAP = 0.35


def justify(text: str, advances: list[int], slack: int, size: int) -> None:
    """Add `slack` pixels to `advances`: to spaces, and in Chinese and Japanese to characters."""
    gaps = list(accumulate(len(word) + 1 for word in text.split(" ")[:-1]))
    widest = _WIDEST_GAP
    if not text.isascii() and SQUARES.search(text):
        between = _unspaced_gaps(text, advances)
        if between:
            gaps, widest = sorted(between.union(gaps)), _WIDEST_SQUARE_GAP
    count = len(gaps)
    if slack > count * size * widest:
        return
    given = 0
    for share, gap in enumerate(gaps, 1):
        due = slack * share // count
        advances[gap - 1] += due - given
        given = due


def _unspaced_gaps(text: str, advances: list[int]) -> set[int]:
    gaps: set[int] = set()
    for run in SQUARES.finditer(text):
        if not "\uac00" <= run[0][0] <= "\ud7a3":  # Korean has spaces to stretch
            gaps.update(range(max(run.start(), 1), min(run.end() + 1, len(text))))
    # A character with no advance is part of the glyph before it.
    return {gap for gap in gaps if advances[gap] and advances[gap - 1]} if 0 in advances else gaps
