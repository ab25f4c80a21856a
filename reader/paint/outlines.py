"""FreeType: one outline to its coverage."""

import ctypes
import io
import threading
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import freetype
from PIL import Image

from reader.text.faces import Face
from reader.text.font import Cluster, Font

_SLANT = freetype.Matrix(0x10000, 0x3400, 0, 0x10000)
# Light hinting moves nothing sideways, so glyphs keep the shapes that they were kerned for.
_GREY = freetype.FT_LOAD_TARGET_LIGHT, freetype.FT_RENDER_MODE_NORMAL
_MONO = freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_FORCE_AUTOHINT, freetype.FT_RENDER_MODE_MONO
# Hinting a CJK face costs 4 ms and then 11 µs a glyph, and shows only at small sizes.
_MANY_GLYPHS, _LARGE_SQUARE = 10_000, 22
# Faces are shared by every book in the process, and ctypes lets other threads run.
_lock = threading.Lock()


class Coverage(NamedTuple):
    """Rows of `width` bytes, 0 for bare and 255 for covered. `top` is above the baseline."""

    left: int
    top: int
    width: int
    height: int
    rows: bytes


_BLANK = Coverage(0, 0, 0, 0, b"")


class _Scaler:
    def __init__(self, file: Path | bytes) -> None:
        self.face = freetype.Face(str(file) if isinstance(file, Path) else io.BytesIO(file))
        self.size = 0
        # The C structures themselves: freetype-py's `bitmap.buffer` builds a list of every pixel.
        self.handle: Any = self.face._FT_Face
        self.slot_handle: Any = self.handle.contents.glyph
        self.slot: Any = self.slot_handle.contents
        self.bitmap: Any = self.slot.bitmap


_scalers: WeakKeyDictionary[Face, _Scaler] = WeakKeyDictionary()


def can_rasterise(face: Face) -> bool:
    with _lock:
        try:
            _scalers[face] = _Scaler(face.file)
        except freetype.FT_Exception:
            return False
        return bool(_scalers[face].face.is_scalable)


def forget(face: Face) -> None:
    """Close a face now. The garbage collector would do it without the lock."""
    with _lock:
        _scalers.pop(face, None)


def rasterise(font: Font, cluster: Cluster, index: int, *, one_bit: bool) -> Coverage:
    face, size = cluster.face, cluster.size
    load_flags, render_mode = _MONO if one_bit else _GREY
    if not one_bit and size >= _LARGE_SQUARE and face.glyph_count > _MANY_GLYPHS:
        load_flags = freetype.FT_LOAD_NO_HINTING
    with _lock:
        scaler = _scalers.get(face) or _scalers.setdefault(face, _Scaler(face.file))
        if scaler.size != size:
            scaler.face.set_pixel_sizes(0, size)
            scaler.size = size
        if freetype.FT_Load_Glyph(scaler.handle, index, load_flags | freetype.FT_LOAD_NO_BITMAP):
            return _BLANK  # a damaged outline in a document's own font
        slot, bitmap = scaler.slot, scaler.bitmap
        if strength := font.emboldening(face):
            freetype.FT_Outline_Embolden(ctypes.byref(slot.outline), round(strength * 64))
        if font.typeface.italic and not face.italic:
            freetype.FT_Outline_Transform(ctypes.byref(slot.outline), ctypes.byref(_SLANT))
        if freetype.FT_Render_Glyph(scaler.slot_handle, render_mode):
            return _BLANK
        width, height, pitch = bitmap.width, bitmap.rows, bitmap.pitch
        rows = ctypes.string_at(bitmap.buffer, pitch * height) if width and height else b""
        left, top = slot.bitmap_left, slot.bitmap_top
    if not rows:
        return _BLANK
    if one_bit:
        rows = Image.frombytes("1", (width, height), rows, "raw", "1", pitch).tobytes("raw", "L")
    return Coverage(left, top, width, height, rows)
