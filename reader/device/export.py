"""A book as one file of packed frames, for a device with no Python. See docs/export.md."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from reader.book.book import Book
from reader.book.page import Page
from reader.errors import ReaderError
from reader.paint.packing import COMPRESSIONS, Packing, rotated

MAGIC = b"INKFRAME"
_VERSION = 1
_HEADER = struct.Struct("<8s6H16s6I260s192s")
_PAGE = struct.Struct("<4I48s")
_ENTRY = struct.Struct("<2I120s")
_MOST_BYTES = 2**32 - 1  # of an offset, and of a file on a FAT32 card


def write_frames(
    file: BinaryIO, book: Book, pages: Iterable[tuple[int, Page]], packing: Packing
) -> int:
    """Returns how many pages there were. The header goes last, so half a file is never valid."""
    file.write(bytes(_HEADER.size))
    table, numbers = bytearray(), range(0)
    for number, page in pages:
        frame = packing.frame(page.image)
        place = (file.tell(), len(frame), zlib.crc32(frame))
        table += _PAGE.pack(*place, page.has_pictures, page.position.encode())
        numbers = range(numbers.start or number, number + 1)
        _append(file, frame)
    _append(file, bytes(-file.tell() % 4))
    contents = b"".join(_entries(book, numbers))
    table_at, tables = file.tell(), table + contents
    _append(file, tables)
    file.seek(0)
    file.write(
        _HEADER.pack(
            MAGIC,
            _VERSION,
            *rotated((book.settings.width, book.settings.height), packing.rotate),
            packing.rotate,
            packing.invert,
            COMPRESSIONS.index(packing.compress),
            packing.format.encode(),
            numbers.start,
            len(numbers),
            table_at,
            len(contents) // _ENTRY.size,
            table_at + len(table),
            zlib.crc32(tables),
            _c_string(book.title, 260),
            _c_string(book.author, 192),
        )
    )
    return len(numbers)


def _append(file: BinaryIO, data: bytes | bytearray) -> None:
    if file.tell() + len(data) > _MOST_BYTES:
        raise ReaderError("an export is at most 4 GB; compress it, or take fewer pages")
    file.write(data)


def _entries(book: Book, numbers: range) -> Iterator[bytes]:
    """Each costs a page's layout, so none is looked for beyond the last page."""
    for entry in book.toc:
        number = book.goto(position=entry.position).number
        if number is None or number >= numbers.stop:
            return
        if number in numbers:
            yield _ENTRY.pack(number - numbers.start, entry.level, _c_string(entry.title, 120))


def _c_string(text: str, room: int) -> bytes:
    """Cut between characters, so as to leave room for a zero."""
    return text.encode(errors="replace")[: room - 1].decode(errors="ignore").encode()
