"""How an outline is fitted to the pixels, for panels with greys and without."""

from reader.paint.scaler import BLANK, Coverage, Scaler
from reader.text import freetype
from reader.text.face import Face

ONE_BIT = freetype.LOAD_TARGET_MONO | freetype.LOAD_FORCE_AUTOHINT

# Hinting a CJK face costs 4 ms and then 11 µs a glyph, and shows only when small or in 4 greys.
_MANY_GLYPHS, _LARGE_SQUARE = 10_000, 22
_LARGEST_FITTED = 32  # pixels; beyond this, one more or less between letters does not show
_STRETCHES = (1, 0.975, 1.025, 0.95, 1.05, 0.925, 1.075, 0.9, 1.1)
# At this size a regular stem just rounds up to two pixels, and a bold one just rounds down to two.
_AMBIGUOUS_SIZE = 16


def grey_flags(face: Face, size: int, depth: int) -> int:
    """None of these moves anything sideways, so glyphs keep the shapes they were kerned for."""
    if face.glyph_count > _MANY_GLYPHS:
        large = size >= _LARGE_SQUARE and depth > 2
        return freetype.LOAD_NO_HINTING if large else freetype.LOAD_TARGET_LIGHT
    # The bundled alphabets' own hints spare the automatic hinter's 1 ms of start-up a face.
    return freetype.LOAD_DEFAULT if face.is_bundled else freetype.LOAD_TARGET_LIGHT


def one_bit_width(scaler: Scaler, face: Face, index: int, size: int) -> float:
    """The width of em at which a hinted letter takes the room that layout gave it.

    Snapping stems to pixels makes a letter wider or narrower. Left so, it would touch one
    neighbour or drift from it, and words would fall apart.
    """
    if not _is_fitted(face, size):
        return size
    room, usual = round(face.advance(index) * size), _usual_width(face, size)
    for width in (usual * stretch for stretch in _STRETCHES):
        fits = scaler.load(index, (width, size), ONE_BIT) and scaler.advance == room
        if fits and _stem(scaler, face.index("l"), width, size) == stem(scaler, face, size):
            return width
    return usual


def drawn_back(coverage: Coverage, advance: int, face: Face, index: int, size: int) -> Coverage:
    """A letter whose hinted `advance` is too wide at any width gives up the space on its left."""
    room = round(face.advance(index) * size)
    excess = min(advance - room, coverage.left + coverage.width - room, coverage.left)
    if excess > 0 and _is_fitted(face, size):
        return coverage._replace(left=coverage.left - excess)
    return coverage


def stem(scaler: Scaler, face: Face, size: int) -> int:
    """The pixels across an upright stroke in one bit."""
    return _stem(scaler, face.index("丨") or face.index("l"), _usual_width(face, size), size)


def _is_fitted(face: Face, size: int) -> bool:
    return size <= _LARGEST_FITTED and face.glyph_count <= _MANY_GLYPHS and bool(face.index("l"))


def _usual_width(face: Face, size: int) -> int:
    return size - 1 if size == _AMBIGUOUS_SIZE and not face.bold else size


def _stem(scaler: Scaler, index: int, width: float, size: int) -> int:
    if (width, size) not in scaler.stems:
        loaded = index and scaler.load(index, (width, size), ONE_BIT)
        _, _, across, height, rows = scaler.coverage(one_bit=True) if loaded else BLANK
        scaler.stems[width, size] = rows[height // 2 * across :][:across].count(255)
    return scaler.stems[width, size]
