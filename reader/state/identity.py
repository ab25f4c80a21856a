"""Knowing a book by its content.

Its *key* names the very file. Its *probes* are samples of its text, from first to last: a file
that has them all, in order, is the same book with more in it. Only the books of one *family*,
which share a title, are compared.
"""

import re
import zlib
from collections.abc import Iterator
from itertools import accumulate
from typing import BinaryIO

from reader.source.document import Document
from reader.source.section import CHUNK_BYTES, Damaged

_SAMPLES, _SAMPLE_BYTES = 32, 4096
_PROBES, _PROBE_BYTES = 24, 48
_FRONT_PROBES = 2  # a title page may give a date or a count of chapters
_TRAILER_BYTES = 64  # "To be continued" goes when a chapter comes
_LEAST_CHAPTER_BYTES = 1024
_TAIL_BYTES = 2048
_CLOSING_MARKUP = rb"(?:[\s\0]|>[^<>]*<)*"  # of reversed bytes


def key_of(file: BinaryIO) -> str:
    """From evenly spread samples, which are the whole of a small file."""
    size = file.seek(0, 2)
    last = max(size - _SAMPLE_BYTES, 0)
    crc, adler = 0, 1
    for number in range(_SAMPLES):
        file.seek(last * number // (_SAMPLES - 1))
        sample = file.read(_SAMPLE_BYTES)
        crc, adler = zlib.crc32(sample, crc), zlib.adler32(sample, adler)
    return f"{size:x}-{crc:08x}{adler:08x}"


def family_of(document: Document, title: str) -> str:
    """Without numbers, as in "Chapters 1-20". A book with no title goes by its first bytes."""
    letters = "".join(filter(str.isalpha, title.casefold()))[:100]
    return letters or f"{zlib.crc32(_Text(document).read(0, _PROBE_BYTES)):08x}"


def probes_of(document: Document) -> bytes:
    """The last two come just before a short trailer, and at the very end of the text."""
    text = _Text(document)
    tail = text.read(max(text.size - _TAIL_BYTES, 0), _TAIL_BYTES)
    closing = re.match(_CLOSING_MARKUP, tail[::-1])
    last = text.size - (closing.end() if closing else 0) - _PROBE_BYTES
    body = last - min(_TRAILER_BYTES, last // 20)
    starts = [body * number // _PROBES for number in range(1, _PROBES + 1)] + [last]
    return b"".join(text.read(max(at, 0), _PROBE_BYTES).ljust(_PROBE_BYTES, b"\0") for at in starts)


def continues(document: Document, probes: bytes) -> bool:
    """Whether a document holds all of the book that the probes are from."""
    text, at = _Text(document), 0
    *body, last = (probes[n : n + _PROBE_BYTES] for n in range(0, len(probes), _PROBE_BYTES))
    for number, probe in enumerate(body):
        if (found := text.find(probe, at)) is not None:
            at = found
        elif number >= _FRONT_PROBES:
            return False
    return text.find(last, at) is not None or text.size - at > _LEAST_CHAPTER_BYTES


class _Text:
    """The bytes of all the sections, end to end."""

    def __init__(self, document: Document) -> None:
        self._sections = document.sections
        self._starts = list(accumulate((each.size for each in self._sections), initial=0))
        self.size = self._starts[-1]

    def read(self, at: int, count: int) -> bytes:
        return b"".join(self._parts(at, at + count))

    def find(self, probe: bytes, at: int) -> int | None:
        window = b""
        for part in self._parts(at, self.size):
            window += part
            if (found := window.find(probe)) >= 0:
                return at + found
            passed = max(len(window) - len(probe), 0)
            window, at = window[passed:], at + passed
        return None

    def _parts(self, start: int, end: int) -> Iterator[bytes]:
        for section, base in zip(self._sections, self._starts, strict=False):
            stop = min(end - base, section.size)
            for at in range(max(start - base, 0), stop, CHUNK_BYTES):
                count = min(CHUNK_BYTES, stop - at)
                try:
                    yield section.read_bytes(at, count)
                except Damaged:
                    yield bytes(count)
