"""A ZIP archive, read in place through one file handle."""

import io
import struct
import threading
import unicodedata
from collections.abc import Iterator
from importlib.util import find_spec
from typing import BinaryIO, cast

from reader import limits
from reader.importing import deferred
from reader.source.inflater import Inflater
from reader.source.resources import is_relative, join, path_of
from reader.source.section import Damaged, Origin

# `zipfile` has to see for itself that a Python was built without one of these.
with deferred("shutil", *(name for name in ("bz2", "lzma") if find_spec(f"_{name}"))):
    import zipfile

_UTF8_NAMES, _PASSWORD = 0x800, 0x1  # flag bits
_LOCAL_HEADER = struct.Struct("<4s22xHH")
_INFLATERS_KEPT = 4


class Archive:
    """A key is a member's name, with its accents composed."""

    def __init__(self, origin: Origin, file: BinaryIO) -> None:
        self._origin = origin
        self._file = file
        self._size = file.seek(0, 2)
        self._lock = threading.Lock()
        self._inflaters: dict[str, Inflater] = {}
        guarded = cast(BinaryIO, _DirectoryGuard(origin, file))
        try:
            with zipfile.ZipFile(guarded, metadata_encoding="latin-1") as directory:
                members = directory.infolist()
        except (zipfile.BadZipFile, NotImplementedError, ValueError, struct.error) as error:
            raise origin.error("this EPUB or ZIP archive is damaged or cut short") from error
        self._members = {_name(member): member for member in members}
        self._caseless = {name.lower(): name for name in self._members}

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def find(self, path: str) -> str | None:
        """Books made on Windows or a Mac often get the case of their own names wrong."""
        path = unicodedata.normalize("NFC", path)
        return path if path in self._members else self._caseless.get(path.lower())

    def resolve(self, reference: str, base: str) -> str | None:
        path = path_of(reference)
        if not path or not is_relative(path.removeprefix("/")):
            return None
        # Some books do not escape their references, so that `%` and `#` in them mean themselves.
        return self.find(join(base, path).lstrip("/")) or self.find(join(base, reference))

    def size(self, key: str) -> int:
        return self._members[key].file_size

    def needs_password(self, key: str) -> bool:
        return bool(self._members[key].flag_bits & _PASSWORD)

    def read(self, key: str, at: int, count: int) -> bytes:
        """Exactly `count` of a member's bytes, or else `Damaged`."""
        member = self._members[key]
        with self._lock:
            if member.compress_type == zipfile.ZIP_STORED:
                data = self._bytes(self._data_start(member) + at, count)
            else:
                data = self._inflater(key).read(at, count)
        if len(data) < count:
            raise Damaged("is damaged")
        return data

    def _inflater(self, key: str) -> Inflater:
        member = self._members[key]
        if member.compress_type != zipfile.ZIP_DEFLATED:
            raise Damaged("is compressed in a way that EPUB does not allow")
        inflater = self._inflaters.pop(key, None)
        self._inflaters[key] = inflater = inflater or Inflater(
            self._bytes, self._data_start(member), member.file_size
        )
        if len(self._inflaters) > _INFLATERS_KEPT:
            del self._inflaters[next(iter(self._inflaters))]
        return inflater

    def _data_start(self, member: zipfile.ZipInfo) -> int:
        header = self._bytes(member.header_offset, _LOCAL_HEADER.size).ljust(_LOCAL_HEADER.size)
        signature, name_size, extra_size = _LOCAL_HEADER.unpack(header)
        if signature != b"PK\x03\x04" or member.flag_bits & _PASSWORD:
            raise Damaged("is damaged")
        return int(member.header_offset + _LOCAL_HEADER.size + name_size + extra_size)

    def _bytes(self, at: int, count: int) -> bytes:
        if not 0 <= at < self._size:
            return b""
        try:
            self._file.seek(at)
            data = self._file.read(count)
        except OSError as error:
            raise self._origin.error(f"cannot be read: {error.strerror}") from error
        if len(data) < min(count, self._size - at):
            raise self._origin.error("the file was cut short while it was open")
        return data


class Member(io.RawIOBase):
    """A member as a stream. It holds only a place, so any number may be open."""

    def __init__(self, archive: Archive, key: str) -> None:
        self._archive = archive
        self._key = key
        self._size = archive.size(key)
        self._at = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0, /) -> int:
        self._at = max((0, self._at, self._size)[whence] + offset, 0)
        return self._at

    def read(self, count: int | None = -1, /) -> bytes:
        left = max(self._size - self._at, 0)
        count = left if count is None or count < 0 else min(count, left)
        data = self._archive.read(self._key, self._at, count)
        self._at += count
        return data


class _DirectoryGuard:
    """`zipfile` takes the directory in one read, and makes an object of every entry in it."""

    def __init__(self, origin: Origin, file: BinaryIO) -> None:
        self._origin = origin
        self._file = file
        self.seek, self.tell = file.seek, file.tell

    def read(self, count: int = -1) -> bytes:
        if count > limits.ARCHIVE_DIRECTORY_BYTES:
            most = limits.ARCHIVE_DIRECTORY_BYTES >> 20
            raise self._origin.error(f"the archive's list of members is over {most} MB")
        return self._file.read(count)


def _name(member: zipfile.ZipInfo) -> str:
    """EPUB's names are UTF-8, whether or not the archiver said so."""
    name = member.filename
    if not name.isascii() and not member.flag_bits & _UTF8_NAMES:
        name = member.orig_filename.encode("latin-1").decode(errors="replace")
    return unicodedata.normalize("NFC", name).replace("\\", "/")
