"""Files that only save time. Whatever goes wrong with one, it is simply not there."""

import os
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import EllipsisType

from reader.user_folders import user_folder

CacheDir = str | os.PathLike[str] | EllipsisType | None
"""A folder; `...` for the user's cache folder; or `None`, to keep nothing on disk."""

_SEAL_BYTES = 4


class CacheFolder:
    """Each file ends in a seal, a checksum of its name and contents. Names may hold a `/`."""

    def __init__(self, where: CacheDir = None) -> None:
        self._where = where

    @cached_property
    def path(self) -> Path | None:
        """It is not made until something is written."""
        if self._where is not ...:
            return None if self._where is None else Path(self._where)
        return user_folder("cache")

    def read(self, name: str) -> memoryview | None:
        """What was written, or `None` if it is missing or damaged."""
        if self.path and os.path.isfile(path := self.path / name):  # noqa: PTH113, never raises
            with suppress(OSError):
                # Not mapped: a mapped file that is cut short or unplugged kills the process.
                whole = memoryview(path.read_bytes())
                if whole[-_SEAL_BYTES:] == _seal(name, contents := whole[:-_SEAL_BYTES]):
                    return contents
        return None

    def write(self, name: str, contents: bytes | bytearray) -> None:
        """Replaces the file in one step, so that nobody reads half of it."""
        if self.path:
            path = self.path / name
            draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.new")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("xb") as file:
                    file.writelines((contents, _seal(name, contents)))
                draft.replace(path)
            except OSError:
                with suppress(OSError):
                    draft.unlink()


def _seal(name: str, contents: bytes | bytearray | memoryview) -> bytes:
    return zlib.crc32(contents, zlib.crc32(name.encode())).to_bytes(_SEAL_BYTES)
