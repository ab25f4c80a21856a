"""One file of the cache: a line of JSON that says what it holds for, and then its contents."""

import json
import os
import re
import time
import zlib
from contextlib import suppress
from pathlib import Path

from reader.book.disk_cache import stamps
from reader.book.disk_cache.entries import Entry
from reader.errors import ReaderError
from reader.limits import CACHE_BYTES, CACHE_ENTRY_BYTES, CACHE_FILES

_LEAST_BYTES_A_FILE = CACHE_BYTES // CACHE_FILES  # a cluster on a memory card
_SECONDS_BETWEEN_TOUCHES = 24 * 3600
_OURS = r"[0-9a-f]{16}\.(?:pages|checkpoints)"
_FAULTS = (OSError, ReaderError, zlib.error, ValueError, TypeError, LookupError, RecursionError)


def load(entry: Entry) -> None:
    """Give an entry its contents, if all that they depend on is as it was."""
    press, name = entry.press, entry.name
    with suppress(*_FAULTS):
        if (packed := press.cache_folder.read(name)) is None:
            return
        whole = zlib.decompressobj().decompress(packed, CACHE_ENTRY_BYTES)
        header, _, contents = whole.partition(b"\n")
        key, resources = json.loads(header)
        if None in key or key != _key(entry):
            return
        if all(press.document.stamp(each) == stamp for each, stamp in dict(resources).items()):
            entry.decode(contents)
            _touch(press.cache_folder.path, name)


def save(entry: Entry) -> None:
    press, name = entry.press, entry.name
    with suppress(*_FAULTS):
        if press.cache_folder.path and None not in (key := _key(entry)):
            contents = entry.encode()
            header = json.dumps([key, press.document.stamps]).encode()
            packed = zlib.compress(b"\n".join((header, contents)), 1)
            if 4 * len(packed) <= CACHE_BYTES:
                press.cache_folder.write(name, packed)
                _evict((press.cache_folder.path / name).parent)


def _key(entry: Entry) -> list[object]:
    file = entry.press.document.file
    book = file and stamps.of_book(file)
    return [entry.subject, book, stamps.of_engine(), entry.stamp_of_type()]


def _touch(folder: Path | None, name: str) -> None:
    """The least recently used go first. Noting each use would wear a memory card."""
    if folder and time.time() - (folder / name).stat().st_mtime > _SECONDS_BETWEEN_TOUCHES:
        os.utime(folder / name)


def _evict(folder: Path) -> None:
    """The folder may be one that the user gave, so only files with our names are removed."""
    with os.scandir(folder) as entries:
        files = [(each.stat(), each.path) for each in entries if re.match(_OURS, each.name)]
    used = 0
    for status, path in sorted(files, key=lambda each: -each[0].st_mtime_ns):
        if (used := used + max(status.st_size, _LEAST_BYTES_A_FILE)) > CACHE_BYTES:
            Path(path).unlink(missing_ok=True)
