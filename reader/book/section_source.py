"""A document's section, as layout reads it."""

import sys
from collections.abc import Iterator

from reader.markup import nesting
from reader.markup.nesting import Event, ParserState
from reader.source.document import Document


class SectionSource:
    def __init__(self, document: Document, number: int) -> None:
        self._document = document
        self._number = number

    def events(
        self, state: ParserState | None = None, resumable_from: int = sys.maxsize
    ) -> Iterator[Event]:
        return nesting.events(self._document.sections[self._number].read, state, resumable_from)

    def resolve(self, reference: str, base: str | None = None) -> str | None:
        return (
            reference if base is None else base.rpartition("/")[0] + "/" * ("/" in base) + reference
        )

    def has(self, key: str) -> bool:
        stream = self._document.resource(key)
        return stream is not None and not stream.close()

    def style_sheet(self, key: str) -> str | None:
        if (stream := self._document.resource(key)) is None:
            return None
        with stream:
            return stream.read().decode(errors="replace")

    def inline_svg(self, start: int, end: int) -> str:
        return f"svg:{self._number}:{start}:{end}"
