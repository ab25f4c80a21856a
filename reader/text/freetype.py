"""The little that is used of FreeType's C interface, in the library that freetype-py provides.

The wrapper itself is not imported: it is a twentieth of the time to start, and over 1 MB.
Each structure is declared as far as the last field that is read. FreeType never moves one.
"""

import ctypes
import os
import sys
from ctypes import POINTER, Structure, c_char, c_int, c_long, c_short, c_void_p
from functools import cache
from importlib.machinery import PathFinder

from reader.errors import ReaderError

LOAD_DEFAULT = 0
LOAD_NO_HINTING = 0x2
LOAD_RENDER = 0x4
LOAD_NO_BITMAP = 0x8
LOAD_FORCE_AUTOHINT = 0x20
LOAD_TARGET_LIGHT = 0x10000
LOAD_TARGET_MONO = 0x20000
RENDER_MODE_NORMAL = 0
RENDER_MODE_MONO = 2
GLYPH_FORMAT_OUTLINE = int.from_bytes(b"outl")
FACE_FLAG_SCALABLE = 0x1

Matrix = c_long * 4


class Bitmap(Structure):
    _fields_ = (
        ("rows", c_int),
        ("width", c_int),
        ("pitch", c_int),
        ("buffer", POINTER(c_char)),
        ("num_grays", c_short),
        ("palette", c_void_p),
    )


class GlyphSlotRec(Structure):
    _fields_ = (
        ("_owners", c_void_p * 3),
        ("glyph_index", c_int),
        ("generic", c_void_p * 2),
        ("_metrics", c_long * 10),
        ("advance", c_long * 2),
        ("format", c_int),
        ("bitmap", Bitmap),
        ("bitmap_left", c_int),
        ("bitmap_top", c_int),
        ("outline", c_void_p * 1),  # only its address is used
    )


class FaceRec(Structure):
    _fields_ = (
        ("num_faces", c_long),
        ("face_index", c_long),
        ("face_flags", c_long),
        ("style_flags", c_long),
        ("num_glyphs", c_long),
        ("_names", c_void_p * 2),
        ("num_fixed_sizes", c_int),
        ("available_sizes", c_void_p),
        ("num_charmaps", c_int),
        ("charmaps", c_void_p),
        ("generic", c_void_p * 2),
        ("bbox", c_long * 4),
        ("_metrics", c_short * 8),
        ("glyph", POINTER(GlyphSlotRec)),
    )


FaceHandle = POINTER(FaceRec)


def _located() -> str:
    """A wheel has its own copy. A distribution's package uses the system's."""
    name = "libfreetype" + {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
    package = PathFinder.find_spec("freetype")
    for folder in (package and package.submodule_search_locations) or ():
        if os.path.exists(path := os.path.join(folder, name)):  # noqa: PTH110, PTH118
            return path
    if sys.platform == "linux":  # `find_library` would run a program to learn this
        return "libfreetype.so.6"
    from ctypes.util import find_library

    return find_library("freetype") or name


PATH = _located()
api = ctypes.CDLL(PATH)


def new_library() -> c_void_p:
    """One thread at a time may use it and its faces."""
    if api.FT_Init_FreeType(ctypes.byref(library := c_void_p())):
        raise ReaderError("FreeType cannot be started")
    return library


shared_library = cache(new_library)
