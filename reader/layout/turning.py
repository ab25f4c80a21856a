"""Setting a paragraph from right to left when only its text says so."""

from dataclasses import replace
from functools import lru_cache

from reader.layout.objects import Paragraph
from reader.style.style import Distance, Style


def turned(paragraph: Paragraph) -> Paragraph:
    lead = paragraph.lead
    markers = tuple(marker._replace(style=_turned(marker.style)) for marker in lead.markers)
    return paragraph._replace(style=_turned(paragraph.style), lead=lead._replace(markers=markers))


@lru_cache(maxsize=64)  # styles are keys by identity, so the same one must come back
def _turned(style: Style) -> Style:
    """The gutters of lists cross to the right. The author's own margins stay where they are."""
    left, right, _ = style.insets
    ems, share = style.gutter
    left = Distance(max(left.ems - ems, 0), max(left.share - share, 0))
    insets = style.insets._replace(start=left, end=right.plus(style.gutter))
    return replace(style, right_to_left=True, insets=insets, gutter=Distance())
