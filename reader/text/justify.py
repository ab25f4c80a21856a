"""Sharing a line's spare room among its gaps."""

from reader.text.scripts import SQUARES

_WIDEST_GAP = 1.25  # ems added to one gap; a line that needs more stays ragged
_WIDEST_SQUARE_GAP = 0.35
_NARROWEST = 17  # ems; shorter lines have too few spaces to share their slack


def justify(text: str, advances: list[int], slack: int, size: int) -> None:
    """Add `slack` pixels to `advances`: to spaces, and in Chinese and Japanese to characters."""
    gaps, at, widest = [], 0, _WIDEST_GAP  # each gap is the index of the character after it
    while at := text.find(" ", at) + 1:
        gaps.append(at)
    if not text.isascii() and (between := _unspaced_gaps(text, advances)):
        gaps, widest = sorted(between.union(gaps)), _WIDEST_SQUARE_GAP
    elif sum(advances) + slack < _NARROWEST * size:
        return
    count = len(gaps)
    if slack > count * size * widest:
        return
    each, spare = divmod(slack, count)
    owed = 0
    for gap in gaps:
        owed += spare
        if owed >= count:
            owed -= count
            advances[gap - 1] += each + 1
        else:
            advances[gap - 1] += each


def _unspaced_gaps(text: str, advances: list[int]) -> set[int]:
    gaps: set[int] = set()
    for run in SQUARES.finditer(text):
        if not "\uac00" <= run[0][0] <= "\ud7a3":  # Korean has spaces to stretch
            gaps.update(range(max(run.start(), 1), min(run.end() + 1, len(text))))
    # A character with no advance is part of the glyph before it.
    return (
        {gap for gap in gaps if advances[gap] and advances[gap - 1]}
        if gaps and 0 in advances
        else gaps
    )
