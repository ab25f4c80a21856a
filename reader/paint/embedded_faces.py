"""A document's own fonts, opened when some text first needs one."""

from collections.abc import Callable, Iterable
from typing import BinaryIO

from reader.limits import ALL_FONTS_BYTES, FONT_BYTES
from reader.paint import outlines
from reader.style.style import FontFile
from reader.text.face import Face


class EmbeddedFaces:
    """Fonts that are `listed` claim their room first, so the order of reading moves no line."""

    def __init__(
        self, open_resource: Callable[[str], BinaryIO | None], listed: Iterable[tuple[str, int]]
    ) -> None:
        self._open_resource = open_resource
        self._faces: dict[FontFile, Face | None] = {}
        self._files: dict[str, bytes] = {}
        self._admitted: set[str] = set()
        self._room = ALL_FONTS_BYTES
        for key, size in listed:
            self._admit(key, size)

    def face(self, file: FontFile) -> Face | None:
        """`None` for a font that is damaged, too large or not TrueType or OpenType."""
        if file not in self._faces:
            self._faces[file] = self._load(file)
        return self._faces[file]

    def close(self) -> None:
        self._faces.clear()
        self._files.clear()

    def _load(self, file: FontFile) -> Face | None:
        if not (data := self._files.get(file.key) or self._read(file.key)):
            return None
        face = Face(data, bold=file.bold, italic=file.italic)
        if not (face.glyph_count and outlines.can_rasterise(face)):
            return None
        self._files[file.key] = data
        return face

    def _read(self, key: str) -> bytes:
        try:
            if (stream := self._open_resource(key)) is None:
                return b""
            with stream:
                size = stream.seek(0, 2)
                stream.seek(0)
                return stream.read(size) if self._admit(key, size) else b""
        except OSError:  # the text has other fonts
            return b""

    def _admit(self, key: str, size: int) -> bool:
        if key not in self._admitted and size <= min(FONT_BYTES, self._room):
            self._admitted.add(key)
            self._room -= size
        return key in self._admitted
