"""A page, as the reader's program sees it."""

from functools import cached_property
from typing import NamedTuple

from PIL import Image

from reader.book.page_index import PageIndex
from reader.book.position import write_position
from reader.layout.controller import Sheet
from reader.layout.galley import END, START
from reader.layout.marks import Word
from reader.source.document import Document


class Leaf(NamedTuple):
    """A painted page. Nothing changes one, so caches and threads can share it."""

    sheet: Sheet
    pixels: bytearray


class Page:
    """Its pixels are ready; the rest is worked out when asked for. It outlives its book."""

    def __init__(self, leaf: Leaf, index: PageIndex, document: Document) -> None:
        self._sheet, self._pixels = leaf
        self._index = index
        self._document = document

    @cached_property
    def image(self) -> Image.Image:
        """Mode `L`, white 255. Pillow copies it if it is drawn on, so the cache stays clean."""
        settings = self._sheet.geometry.settings
        size = (settings.width, settings.height)
        return Image.frombuffer("L", size, self._pixels, "raw", "L", 0, 1)

    @cached_property
    def text(self) -> str:
        """The document's text, with a newline after each paragraph but the last."""
        return self._sheet.text()

    @cached_property
    def words(self) -> list[Word]:
        return list(self._sheet.words())

    @cached_property
    def position(self) -> str:
        """Safe to store: valid under any settings and in later releases."""
        return write_position(self._sheet.spot(), self._sheet.geometry.settings)

    @property
    def number(self) -> int | None:
        """Of the indexed page that holds this page's first line, or `None` until known."""
        return self._index.number(self._sheet.start)

    @property
    def progress(self) -> float:
        """The share of the bytes before this page: 0.0 on the first page, and 1.0 on the last."""
        if self.is_last:
            return 1.0
        if self._sheet.start == START:
            return 0.0
        section, offset, _ = self._sheet.spot()
        return self._document.fraction_at(section, offset)

    @property
    def is_last(self) -> bool:
        return self._sheet.end == END

    @property
    def has_pictures(self) -> bool:
        return any(piece.has_pictures for _, piece in self._sheet.rows)
