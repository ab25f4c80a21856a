"""One line of a table of contents, as the reader's program sees it."""

from typing import NamedTuple


class TocEntry(NamedTuple):
    title: str
    level: int
    """1 at the top."""
    position: str
    """For `goto(position=)`."""
