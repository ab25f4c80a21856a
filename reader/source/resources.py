"""How references become keys, and what a loose file may load. Nothing here uses the network."""

# ruff: noqa: PTH116, PTH118
# A saved page may name hundreds of pictures, and making a `Path` costs more than looking for one.

import binascii
import io
import os
import posixpath
import re
import stat
import unicodedata
from pathlib import Path
from typing import BinaryIO, Protocol
from urllib.parse import unquote, unquote_to_bytes

from reader.limits import PATH_CHARACTERS

_NOT_RELATIVE = re.compile(r"/|[a-zA-Z][a-zA-Z0-9+.-]*:")


class Resources(Protocol):
    def resolve(self, reference: str, base: str) -> str | None:
        """The key for a reference made in the resource whose key is `base`. It reads nothing."""

    def open(self, key: str) -> BinaryIO | None:
        """`None` for anything missing or out of bounds."""


class Folder:
    """Regular files named by a relative path. A key is that path, unescaped."""

    def __init__(self, folder: Path | None, within: Path | None = None) -> None:
        self._folder = folder
        self._within = within

    def resolve(self, reference: str, base: str) -> str | None:
        path = path_of(reference)
        return join(base, path) if path and is_relative(path) else None

    def open(self, key: str) -> BinaryIO | None:
        if self._folder is None or not is_relative(key):
            return None
        # Files copied from a Mac have decomposed accents in their names.
        names = (key, unicodedata.normalize("NFC", key), unicodedata.normalize("NFD", key))
        for name in dict.fromkeys(names):
            if stream := open_regular(os.path.join(self._folder, name), self._within):
                return stream
        return None


def open_regular(path: Path | str, within: Path | None) -> BinaryIO | None:
    """Merely opening a device can act on it, so it is looked at before as well as after."""
    try:
        if not (is_within(path, within) and _is_stored(os.stat(path))):
            return None
        stream = open(path, "rb", opener=_without_waiting)  # noqa: SIM115
    except (OSError, ValueError):
        return None
    if _is_stored(os.fstat(stream.fileno())):
        return stream
    stream.close()
    return None


def _is_stored(status: os.stat_result) -> bool:
    """The files that a kernel makes up as they are read call themselves regular, but empty."""
    return stat.S_ISREG(status.st_mode) and status.st_size > 0


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def is_within(path: Path | str, folder: Path | None) -> bool:
    """With symbolic links followed. Every path is within `None`."""
    if folder is None:
        return True
    try:
        # Without `strict`, a loop of links leaves the rest of the path unresolved.
        real = Path(os.path.realpath(path, strict=True))
    except (OSError, ValueError):
        return False
    return real.is_relative_to(os.path.realpath(folder))


def path_of(reference: str) -> str:
    """Browsers take a backslash for a slash, and pages written on Windows rely on it."""
    path = reference.partition("#")[0].partition("?")[0]
    return unquote(path).replace("\\", "/") if len(path) <= PATH_CHARACTERS else ""


def is_relative(path: str) -> bool:
    return not _NOT_RELATIVE.match(path)


def join(base: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), path))


def is_data_url(reference: str) -> bool:
    return reference[:5].lower() == "data:"


def open_data_url(url: str) -> BinaryIO | None:
    header, _, body = url.partition(",")
    try:
        data = unquote_to_bytes(body)
        is_base64 = header.rstrip().lower().endswith(";base64")
        return io.BytesIO(binascii.a2b_base64(data + b"==") if is_base64 else data)
    except ValueError:
        return None
