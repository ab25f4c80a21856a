"""Sharing a table's width among its columns."""

import math
from collections.abc import Sequence

from reader.layout.table_scan import Needs, share

_MOST_BESIDE_LONG_TEXT = 0.35


def column_widths(columns: Sequence[Needs], room: int, wanted: int, em: int) -> list[int] | None:
    """`None` if they cannot fit. The table is at least `wanted` wide, as far as `room` allows."""
    widths = [column.least for column in columns]
    if sum(widths) > room:
        return None
    wanted = min(wanted, room)
    whole = wanted or room
    asked = [
        max(round(c.wanted.ems * em + c.wanted.share * whole), c.least) if c.wanted else None
        for c in columns
    ]
    goals = [ask or column.most for ask, column in zip(asked, columns, strict=True)]
    width = max(wanted or min(sum(goals), room), sum(widths))
    # Widths meant for a desktop cannot all be had, and would starve the other columns if tried.
    starved = any(not ask and c.most > width for ask, c in zip(asked, columns, strict=True))
    if starved and sum(ask or 0 for ask in asked) > _MOST_BESIDE_LONG_TEXT * width:
        goals = [min(goal, c.most) for goal, c in zip(goals, columns, strict=True)]
    elif sum(ask or 0 for ask in asked) <= width:
        _grow(widths, [ask or 0 for ask in asked], width)
    _grow(widths, goals, width)
    free = [0 if ask else own for ask, own in zip(asked, widths, strict=True)]
    extra = share(width - sum(widths), free if any(free) else widths)
    return [own + more for own, more in zip(widths, extra, strict=True)]


def _grow(widths: list[int], goals: Sequence[int], limit: int) -> None:
    """Move towards the goals. The square root lets short cells stay on one line."""
    while (spare := limit - sum(widths)) > 0:
        lacks = [max(goal - width, 0) for goal, width in zip(goals, widths, strict=True)]
        if not any(lacks):
            return
        for index, part in enumerate(share(spare, [math.sqrt(lack) for lack in lacks])):
            widths[index] += min(part, lacks[index])
