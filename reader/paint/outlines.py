"""FreeType: one outline to its coverage."""

import ctypes
import threading
from functools import cache
from typing import Any, NamedTuple

import freetype
from PIL import Image

from reader.text.faces import Face
from reader.text.font import Font

_SLANT = freetype.Matrix(0x10000, 0x3400, 0, 0x10000)
# Light hinting moves nothing sideways, so glyphs keep the shapes that they were kerned for.
_GREY = freetype.FT_LOAD_TARGET_LIGHT, freetype.FT_RENDER_MODE_NORMAL
_MONO = freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_FORCE_AUTOHINT, freetype.FT_RENDER_MODE_MONO
# Faces are shared by every book in the process, and ctypes lets other threads run.
_lock = threading.Lock()


class Coverage(NamedTuple):
    """Rows of `width` bytes, 0 for bare and 255 for covered. `top` is above the baseline."""

    left: int
    top: int
    width: int
    height: int
    rows: bytes


class _Scaler:
    def __init__(self, face: Face) -> None:
        self.face = freetype.Face(str(face.path))
        self.size = 0
        # The C structure itself: freetype-py's `bitmap.buffer` builds a list of every pixel.
        self.slot: Any = self.face.glyph._FT_GlyphSlot


_scaler = cache(_Scaler)


def rasterise(font: Font, face: Face, index: int, *, one_bit: bool) -> Coverage:
    load_flags, render_mode = _MONO if one_bit else _GREY
    with _lock:
        scaler = _scaler(face)
        if scaler.size != font.size:
            scaler.face.set_pixel_sizes(0, font.size)
            scaler.size = font.size
        scaler.face.load_glyph(index, load_flags | freetype.FT_LOAD_NO_BITMAP)
        slot = scaler.slot.contents
        if strength := font.emboldening(face):
            freetype.FT_Outline_Embolden(ctypes.byref(slot.outline), round(strength * 64))
        if font.typeface.italic and not face.italic:
            freetype.FT_Outline_Transform(ctypes.byref(slot.outline), ctypes.byref(_SLANT))
        freetype.FT_Render_Glyph(scaler.slot, render_mode)
        bitmap = slot.bitmap
        width, height, pitch = bitmap.width, bitmap.rows, bitmap.pitch
        rows = ctypes.string_at(bitmap.buffer, pitch * height) if width and height else b""
        left, top = slot.bitmap_left, slot.bitmap_top
    if not rows:
        return Coverage(0, 0, 0, 0, b"")
    if one_bit:
        rows = Image.frombytes("1", (width, height), rows, "raw", "1", pitch).tobytes("raw", "L")
    return Coverage(left, top, width, height, rows)
