"""Font files on this machine: where they are, and what each says of itself."""

import ctypes
import os
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz

from reader.errors import SettingsError
from reader.text import freetype

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
_OUTLINES = frozenset(("glyf", "CFF ", "CFF2"))
_ESSENTIALS = frozenset(("cmap", "head", "hhea", "hmtx", "maxp"))
_FAMILY, _FULL_NAME, _TYPOGRAPHIC_FAMILY = 1, 4, 16  # in the `name` table
_MOST_FACES = 64  # in one file
_FOLDERS = (
    "~/.fonts",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
    "$WINDIR/Fonts",
)


class Entry(NamedTuple):
    """One face of a file."""

    path: Path
    number: int
    """Its place in a collection; from bit 16, which named instance of a variable font it is."""
    family: str
    names: frozenset[str]
    """All that it may be asked for by, as `folded` gives them."""
    weight: float
    width: float
    italic: bool
    changed: int
    """When the file last was, so that one that is replaced is opened anew."""


def folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def font_folders() -> tuple[str, ...]:
    if (given := os.environ.get("INKLEAF_FONT_PATH")) is not None:
        return tuple(filter(None, given.split(os.pathsep)))
    own = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    usual = (*(f"{folder}/fonts" for folder in (own, *shared)), *_FOLDERS)
    return tuple(map(os.path.expanduser, map(os.path.expandvars, usual)))


def files_in(folders: tuple[str, ...]) -> list[Path]:
    """In an order that is the same every time."""
    return [
        Path(folder, name)
        for root in folders
        for folder, _, names in sorted(os.walk(root))
        for name in sorted(names)
        if name.lower().endswith(SUFFIXES)
    ]


def open_face(path: Path, number: int) -> Any:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path)), number)


def entries(path: Path) -> list[Entry]:
    """Nothing, for a file that cannot be used."""
    try:
        return read_entries(path)
    except SettingsError:
        return []


def read_entries(path: Path) -> list[Entry]:
    try:
        found = [entry for number in range(_count(path)) for entry in _entries(path, number)]
    except OSError as error:
        raise unusable(path, f"cannot be opened: {error.strerror}") from error
    except (struct.error, UnicodeError, uharfbuzz.HarfBuzzError) as error:
        raise unusable(path, "is damaged") from error
    if not found:
        raise unusable(path, "is damaged, or has no outlines")
    return found


def can_be_drawn(entry: Entry) -> bool:
    """FreeType is stricter than HarfBuzz. A library of its own needs no lock."""
    library, face = freetype.new_library(), freetype.FaceHandle()
    try:
        path, number = os.fsencode(entry.path), ctypes.c_long(entry.number)
        if freetype.api.FT_New_Face(library, path, number, ctypes.byref(face)):
            return False
        opened = face.contents
        return bool(opened.num_charmaps and opened.face_flags & freetype.FACE_FLAG_SCALABLE)
    finally:
        freetype.api.FT_Done_FreeType(library)


def unusable(path: Path, reason: str) -> SettingsError:
    return SettingsError(f"font {str(path)!r} {reason}")


def _count(path: Path) -> int:
    """Of the faces in a file. HarfBuzz would open one that is cut short, and draw blanks."""
    if path.exists() and not path.is_file():
        raise unusable(path, "is not a file")
    with path.open("rb") as file:
        head = file.read(12)
        if head[:4] not in _SIGNATURES:
            raise unusable(path, "is not a TrueType or OpenType file")
        starts: tuple[int, ...] = (0,)
        if head[:4] == b"ttcf":
            count = min(int.from_bytes(head[8:]), _MOST_FACES)
            starts = struct.unpack(f">{count}I", file.read(4 * count))
        size = file.seek(0, os.SEEK_END)
        for start in starts:
            file.seek(start)
            (tables,) = struct.unpack(">4xH6x", file.read(12))
            if any(
                sum(span) > size for span in struct.iter_unpack(">8xII", file.read(16 * tables))
            ):
                raise unusable(path, "is cut short")
    return len(starts)


def _entries(path: Path, number: int) -> Iterator[Entry]:
    face = open_face(path, number)
    tables = set(face.table_tags)
    if not (face.glyph_count and tables >= _ESSENTIALS and tables & _OUTLINES):
        return
    names = frozenset(
        folded(face.get_name(*name) or "")
        for name in face.list_names()
        if name.name_id in (_FAMILY, _FULL_NAME, _TYPOGRAPHIC_FAMILY)
    )
    family = face.get_name(_TYPOGRAPHIC_FAMILY) or face.get_name(_FAMILY) or path.stem
    tag, changed = uharfbuzz.StyleTag, path.stat().st_mtime_ns
    for instance in range(len(face.named_instances) + 1):
        font = uharfbuzz.Font(face)
        if instance:
            font.var_named_instance = instance - 1
        weight, width, *slant = map(
            font.get_style_value, (tag.WEIGHT, tag.WIDTH, tag.ITALIC, tag.SLANT_ANGLE)
        )
        yield Entry(
            path, number | instance << 16, family, names, weight, width, any(slant), changed
        )
