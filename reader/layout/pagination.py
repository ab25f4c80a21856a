"""Where a page ends: the one place that decides, for either direction."""

from collections.abc import Iterable

from reader.layout.galley import PlacedSlice

_MOST_LEFT_EMPTY = 0.25  # of the page, to keep lines together


def fill(
    slices: Iterable[PlacedSlice], depth: int, *, backwards: bool = False
) -> tuple[list[PlacedSlice], PlacedSlice | None]:
    """Take slices until the page is full. Returns them, and the first that was left out.

    That one stops the parse: nothing beyond it is pulled. A page's first slice is always
    taken, so every page makes progress.
    """
    taken: list[PlacedSlice] = []
    used = 0
    good_count = good_used = 0  # at the last boundary where a break is welcome
    for item in slices:
        place, piece = item
        if not taken:
            used, section = piece.extent, place.section
        else:
            upper, lower = (piece, taken[-1][1]) if backwards else (taken[0][1], piece)
            if lower.page_break == "page" or place.section != section:
                return taken, item
            if lower.page_break == "auto":
                good_count, good_used = len(taken), used
            if upper.sink + used + lower.gap + piece.extent > depth:
                if 0 < good_count < len(taken) and used - good_used <= _MOST_LEFT_EMPTY * depth:
                    return taken[:good_count], taken[good_count]
                return taken, item
            used += lower.gap + piece.extent
        taken.append(item)
    return taken, None
