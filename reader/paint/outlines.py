"""One outline to its coverage, in the weight and slant that are wanted."""

import threading
import weakref
from typing import NamedTuple

from reader.paint import hinting
from reader.paint.rendering import Rendering
from reader.paint.scaler import BLANK, Coverage, Scaler
from reader.text import freetype
from reader.text.face import Face
from reader.text.font import Cluster, Font

_SLANT = 0.203
_WEIGHT_STEP = 0.011  # ems across a stem, which is about 0.09 em
_ROUNDING_UP = 0.7  # so that a step or two of weight shows in small type
# Faces are shared by every book in the process, and ctypes lets other threads run.
_lock = threading.RLock()
_scalers: weakref.WeakKeyDictionary[Face, Scaler] = weakref.WeakKeyDictionary()
_touched: set[Scaler] = set()


class _Change(NamedTuple):
    """What is done to an outline. `bold` and `extra`, which is the weight's, are pixels."""

    bold: float = 0
    extra: float = 0
    squeeze: float = 1
    slant: float = 0


_NO_CHANGE = _Change()


def can_rasterise(face: Face) -> bool:
    with _lock:
        try:
            return _open(face).is_scalable
        except ValueError:
            return False


def _open(face: Face) -> Scaler:
    """FreeType holds it until the face goes."""
    scaler = _scalers[face] = Scaler(face)
    weakref.finalize(face, _close, scaler).atexit = False
    return scaler


def _close(scaler: Scaler) -> None:
    with _lock:
        _touched.discard(scaler)
        scaler.close()


def release_files() -> None:
    """Glyphs are kept as pixels, so the megabytes of outlines that were read need not stay."""
    with _lock:
        while _touched:
            _touched.pop().release_file()


def rasterise(font: Font, cluster: Cluster, index: int, rendering: Rendering) -> Coverage:
    face, size = cluster.face, cluster.size
    slant = _SLANT if font.typeface.italic and not face.italic else 0
    extra = rendering.weight * _WEIGHT_STEP * size
    bold, squeeze = font.emboldening(face), cluster.squeeze
    with _lock:
        scaler = _scalers.get(face) or _open(face)
        _touched.add(scaler)
        if rendering.depth == 1:
            return _in_one_bit(scaler, face, index, size, _Change(bold, extra, squeeze, slant))
        flags = hinting.grey_flags(face, size, rendering.depth)
        is_changed = bold or extra or slant or squeeze != 1
        if not is_changed:
            flags |= freetype.LOAD_RENDER  # one call then both loads and renders
        if not scaler.load(index, (size, size), flags):
            return BLANK
        if is_changed:
            # Level strokes grow only by whole pixels, so they stay sharp and dense Han stays open.
            scaler.thicken(bold + extra, int(bold), extra / 2)
            scaler.transform(squeeze, slant)
        return scaler.coverage(one_bit=False)


def _in_one_bit(scaler: Scaler, face: Face, index: int, size: int, change: _Change) -> Coverage:
    """Strokes change by whole pixels: a part of one would thicken some stems and not others."""
    bold = change.bold and max(round(change.bold), 1)
    extra = int(abs(change.extra) + _ROUNDING_UP)
    if change.extra < 0:
        thinnest = 4 if face.bold else 2  # pixels; below that, hairlines or boldness would go
        extra = -min(extra, max(hinting.stem(scaler, face, size) - thinnest, 0))
    width = hinting.one_bit_width(scaler, face, index, size)
    if not scaler.load(index, (width, size), hinting.ONE_BIT):
        return BLANK
    if change._replace(extra=extra) == _NO_CHANGE:
        return hinting.drawn_back(scaler.coverage(one_bit=True), scaler.advance, face, index, size)
    scaler.thicken(bold + extra, int(change.bold), int(extra / 2))
    scaler.transform(change.squeeze, change.slant)
    return scaler.coverage(one_bit=True)
