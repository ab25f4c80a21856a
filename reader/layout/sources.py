"""What layout needs from a section of a document. Layout itself never touches a file."""

from collections.abc import Iterator
from typing import Protocol

from reader.markup.nesting import Event, ParserState


class Source(Protocol):
    """A key names one resource of the document, wherever in it the reference was made."""

    def events(self, state: ParserState | None, resumable_from: int) -> Iterator[Event]:
        """The events after `state`, or from the start. See `nesting.events`."""

    def resolve(self, reference: str, base: str | None = None) -> str | None:
        """The key for a reference made in this section, or in the resource whose key is `base`.

        `None` if the document may not have it. This reads nothing.
        """

    def style_sheet(self, key: str) -> str | None:
        """A linked sheet's text, or `None` if it cannot be had."""

    def inline_svg(self, start: int, end: int) -> str:
        """The key for the `svg` element that has this range of the section's source."""
