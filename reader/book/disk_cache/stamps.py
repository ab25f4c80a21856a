"""Checksums of all that layout depends on, apart from the settings.

Each is `None` if something has changed while this process ran, as it may be using either version.
"""

import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from reader.book import press
from reader.settings import FONTS
from reader.source.book_file import BookFile
from reader.text import faces, freetype
from reader.text.hyphenation.dictionaries import dictionary_folder

PACKAGE = Path(press.__file__).parent.parent
_STAGES = ("book", "layout", "markup", "paint", "source", "style", "text")
_LIBRARIES = "PIL chardetng_py cssselect2 tinycss2 uharfbuzz unicode_segmentation_rs webencodings"
_END_BYTES = 16 * 1024


def of_engine() -> int | None:
    """Its code, its libraries and Python itself."""
    own = (path for path in PACKAGE.iterdir() if path.suffix == ".py")
    stages = _files((PACKAGE / stage for stage in _STAGES), (".py",))
    libraries = (import_module(name).__file__ or "" for name in _LIBRARIES.split())
    return _checksum([*own, *stages, *libraries, freetype.PATH], f"{sys.version} {sys.byteorder}")


def of_type(font: str | None) -> int | None:
    """The fonts and the hyphenation dictionaries. Any installed font may be a fallback."""
    from reader.text.font_files import SUFFIXES, font_folders

    folders: list[str | Path] = [faces.FONT_FOLDER, *font_folders(), dictionary_folder()]
    chosen = () if font is None or font in FONTS else faces.user_faces(font)
    own = (face.path for face in chosen if face.path)
    return _checksum([*_files(folders, (*SUFFIXES, ".dic")), *own], "")


def of_book(file: BookFile) -> str | None:
    """Some disks keep times only to two seconds, so its ends are read too.

    The end of an EPUB lists a checksum of each member.
    """
    if not file.is_unchanged():
        return None
    size, checksum = file.seek(0, 2), 0
    for at in (0, max(size - _END_BYTES, 0)):
        file.seek(at)
        checksum = zlib.crc32(file.read(_END_BYTES), checksum)
    return f"{file.stamp}:{checksum}"


def _files(folders: Iterable[str | Path], suffixes: tuple[str, ...]) -> Iterator[str]:
    for root in folders:
        for folder, inner, names in os.walk(root):
            inner[:] = set(inner) - {"__pycache__"}
            yield from (folder + os.sep + name for name in names if name.lower().endswith(suffixes))


def _checksum(paths: Iterable[str | Path], more: str) -> int | None:
    lines, now = [more], time.time()
    for path in sorted(map(str, paths)):
        try:
            status = os.stat(path)  # noqa: PTH116
        except OSError:  # a link that leads nowhere
            continue
        if press.STARTED < status.st_ctime <= now:
            return None
        lines.append(f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
    return zlib.crc32(os.fsencode("\n".join(lines)))
