"""A face open in FreeType."""

import ctypes
import mmap
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from reader.errors import ReaderError
from reader.text import freetype
from reader.text.face import Face

_ONE = 0x10000  # in a matrix
_PIXEL = 64  # in an outline


class Coverage(NamedTuple):
    """Rows of `width` bytes, 0 for bare and 255 for covered. `top` is above the baseline."""

    left: int
    top: int
    width: int
    height: int
    rows: bytes


BLANK = Coverage(0, 0, 0, 0, b"")


class Scaler:
    """It holds one glyph at a time: load it, alter it if need be, and take its coverage."""

    def __init__(self, face: Face) -> None:
        file = face.file
        self.stems: dict[tuple[float, int], int] = {}
        """What hinting has measured, for each size."""
        self._size = (0.0, 0)
        self._mapping = _mapped(file) if isinstance(file, Path) else None
        self._data = (
            (ctypes.c_char * len(self._mapping)).from_buffer(self._mapping)
            if self._mapping
            else file
        )
        self._handle: Any = freetype.FaceHandle()
        length, number = ctypes.c_long(len(self._data)), ctypes.c_long(face.number)  # type: ignore[arg-type]
        library, result = freetype.shared_library(), ctypes.byref(self._handle)
        if freetype.api.FT_New_Memory_Face(library, self._data, length, number, result):
            raise ValueError("FreeType cannot read this font")
        self.is_scalable = bool(self._handle.contents.face_flags & freetype.FACE_FLAG_SCALABLE)
        self._slot_handle: Any = self._handle.contents.glyph
        self._slot: Any = self._slot_handle.contents
        self._bitmap: Any = self._slot.bitmap

    def load(self, index: int, size: tuple[float, int], flags: int) -> bool:
        """`size` is the em's width and height. False for a damaged outline."""
        if size != self._size:
            self._size = size
            width, height = (ctypes.c_long(round(pixels * _PIXEL)) for pixels in size)
            freetype.api.FT_Set_Char_Size(self._handle, width, height, 0, 0)
        return not freetype.api.FT_Load_Glyph(self._handle, index, flags | freetype.LOAD_NO_BITMAP)

    @property
    def advance(self) -> int:
        """As hinting has left it."""
        return round(int(self._slot.advance[0]) / _PIXEL)

    def transform(self, squeeze: float, slant: float) -> None:
        matrix = freetype.Matrix(round(squeeze * _ONE), round(slant * _ONE), 0, _ONE)
        freetype.api.FT_Outline_Transform(ctypes.byref(self._slot.outline), ctypes.byref(matrix))

    def thicken(self, across: float, up: float, back: float) -> None:
        """Strokes grow by so many pixels, to the right and upwards. Then the glyph moves `back`."""
        outline = ctypes.byref(self._slot.outline)
        x, y, dx = (ctypes.c_long(round(pixels * _PIXEL)) for pixels in (across, up, -back))
        freetype.api.FT_Outline_EmboldenXY(outline, x, y)
        freetype.api.FT_Outline_Translate(outline, dx, ctypes.c_long(0))

    def coverage(self, *, one_bit: bool) -> Coverage:
        slot, bitmap = self._slot, self._bitmap
        if slot.format == freetype.GLYPH_FORMAT_OUTLINE:
            mode = freetype.RENDER_MODE_MONO if one_bit else freetype.RENDER_MODE_NORMAL
            if freetype.api.FT_Render_Glyph(self._slot_handle, mode):
                return BLANK
        width, height, pitch = bitmap.width, bitmap.rows, bitmap.pitch
        if not (width and height):
            return BLANK
        rows = bitmap.buffer[: pitch * height]
        if one_bit:
            rows = Image.frombytes("1", (width, height), rows, "raw", "1", pitch).tobytes(
                "raw", "L"
            )
        return Coverage(slot.bitmap_left, slot.bitmap_top, width, height, rows)

    def release_file(self) -> None:
        if self._mapping and hasattr(mmap, "MADV_DONTNEED"):
            self._mapping.madvise(mmap.MADV_DONTNEED)

    def close(self) -> None:
        freetype.api.FT_Done_Face(self._handle)


def _mapped(path: Path) -> mmap.mmap:
    try:
        with path.open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)  # ctypes wants it writable
    except (OSError, ValueError) as error:
        raise ReaderError(f"font {str(path)!r} can no longer be read") from error
