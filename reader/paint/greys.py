"""The greys that a panel of each depth can show."""

from functools import cache


def nearest_grey(value: float, depth: int) -> int:
    step = 255 // ((1 << depth) - 1)
    return round(value / step) * step


@cache
def tones(ink: int, depth: int) -> bytes:
    """For each coverage from 0 to 255, the pixel that this ink makes on white."""
    ink = nearest_grey(ink, depth)
    return bytes(nearest_grey(255 - (255 - ink) * cover / 255, depth) for cover in range(256))
