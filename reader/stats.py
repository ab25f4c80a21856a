"""Counters of the work that a book has done."""

from dataclasses import dataclass


@dataclass(slots=True)
class Stats:
    """Totals since the book was opened. An object here is a slice: a line, rule or picture."""

    bytes_read: int = 0
    objects_placed: int = 0
    objects_filtered: int = 0
    objects_drawn: int = 0
    glyphs_rasterised: int = 0
    images_decoded: int = 0
    cache_hits: int = 0
    cache_misses: int = 0
