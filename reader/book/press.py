"""What a document keeps under any settings."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from PIL import Image

from reader.book.disk_cache.entries import CheckpointEntry
from reader.book.section_source import SectionSource
from reader.cache_folder import CacheDir, CacheFolder
from reader.errors import ReaderError
from reader.layout.geometry import Assets
from reader.layout.skim import Skim
from reader.paint.embedded_faces import EmbeddedFaces
from reader.paint.pictures import Pictures
from reader.settings import Settings
from reader.source.document import Document
from reader.stats import Stats
from reader.style.cascade import Options
from reader.style.media import Medium
from reader.text.hyphenation.dictionaries import Dictionaries

if TYPE_CHECKING:
    from reader.book.anchors import Anchors
    from reader.book.contents import Contents
    from reader.book.outline import Head

STARTED = time.time()
"""About when the engine's code was read."""


class Press:
    """What all editions of a document share. Hold `lock` to use any of it."""

    def __init__(self, document: Document, stats: Stats, cache_dir: CacheDir = None) -> None:
        self.lock = threading.Lock()
        self.closed = False
        self.document = document
        self.stats = stats
        self.cache_folder = CacheFolder(cache_dir)
        self.pictures = Pictures(document.resource, stats)
        self.faces = EmbeddedFaces(document.resource, document.publication.fonts)
        self._dictionaries = Dictionaries(self.cache_folder)
        self.assets = Assets(self.pictures.size, self.faces.face, self._dictionaries.patterns)
        self._sources = [SectionSource(document, n) for n in range(len(document.sections))]
        self._checkpoints: CheckpointEntry | None = None
        self._contents: dict[bool, Contents] = {}

    def checkpoints(self, settings: Settings) -> CheckpointEntry:
        """The checkpoints so far, unless these settings style or trim the document differently."""
        medium = Medium(settings.width, settings.height)
        language = self.document.publication.language
        options = Options(medium, settings.author_styles, settings.user_css, language)
        sources = self._article_sources if settings.article else self._sources
        known, view = self._checkpoints, sources[0].view
        if known is None or (known.skim.options, known.view) != (options, view):
            known = CheckpointEntry(self, Skim(sources, options, self.stats), view)
        self._checkpoints = known
        return self._checkpoints

    @cached_property
    def _article_sources(self) -> list[SectionSource]:
        from reader.book.article_source import article_sources

        with self.held():
            return article_sources(self.document, self._sources)

    @cached_property
    def head(self) -> "Head":
        from reader.book.outline import read_head

        return read_head(self.document)

    @cached_property
    def anchors(self) -> "Anchors":
        from reader.book.anchors import Anchors

        return Anchors(self.document)

    def contents(self, skim: Skim) -> "Contents":
        """Article view has its own, without the headings that it leaves out."""
        from reader.book.contents import Contents

        is_whole = skim.sections is self._sources
        if is_whole not in self._contents:
            self._contents[is_whole] = Contents(self.document, skim.sections, self.anchors)
        return self._contents[is_whole]

    def cover(self, settings: Settings) -> Image.Image | None:
        key = self.document.publication.cover
        if key is None or (size := self.pictures.size(key)) is None:
            return None
        scale = min(settings.width / size[0], settings.height / size[1])
        width, height = (max(round(side * scale), 1) for side in size)
        self.pictures.start_page()
        return self.pictures.decode(key, (width, height), settings.depth)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Holds the lock, if the book is still open."""
        with self.lock:
            if self.closed:
                raise self.error("the book is closed")
            yield

    @contextmanager
    def held_for_page(self) -> Iterator[None]:
        """Holds the lock. A page outlives its book, so the file is opened again if it has to be."""
        with self.lock:
            try:
                if self.closed:
                    self.document.reopen()
                yield
            finally:
                if self.closed:
                    self.document.close()

    def error(self, cause: str) -> ReaderError:
        return ReaderError(f"{self.document.name}: {cause}")

    def close(self) -> None:
        with self.lock:
            self.closed = True
            self._checkpoints = None  # it refers back, so both would wait for the collector
            self.faces.close()
            self._dictionaries.close()
            self.document.close()
