"""The immutable Style."""

from typing import Literal, NamedTuple

Display = Literal["inline", "block", "none"]
Align = Literal["start", "center", "end", "justify"]


class Style(NamedTuple):
    """Lengths are multiples of the user's font size, so a style holds under any settings."""

    # Inherited.
    family: str | None = None
    """`None` is the user's font."""
    size: float = 1.0
    bold: bool = False
    italic: bool = False
    ink: int = 0
    underline: bool = False
    strike: bool = False
    rise: float = 0.0
    """Of the baseline, above the line's."""
    align: Align | None = None
    """`None` is running text, which the user's `justify` decides."""
    preformatted: bool = False
    heading: bool = False
    list_style: str = "disc"
    list_depth: int = 0
    inset_start: float = 0.0
    """From the page's text area, with every enclosing block's share added in."""
    inset_end: float = 0.0

    # Each element's own.
    display: Display = "inline"
    space_before: float = 0.0
    space_after: float = 0.0
