"""Fonts for vertical lines, which are set as horizontal ones and then turned clockwise.

Their baseline is the line's axis, as in CSS, so type of any size is centred on it.
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from reader.text.face import Face
from reader.text.font import CONTINUED, Cluster, Font, Glyph, Shaped

# UAX #50: the characters that stand upright (U and Tu).
_UPRIGHT = (
    "\xa7\xa9\xae\xb1\xbc-\xbe\xd7\xf7\u02ea\u02eb\u1100-\u11ff\u1401-\u167f\u18b0-\u18ff\u2016"
    "\u2020\u2021\u2030\u2031\u203b\u203c\u2042\u2047-\u2049\u2051\u2065\u20dd-\u20e0\u20e2-\u20e4"
    "\u2100\u2101\u2103-\u2109\u210f\u2113\u2114\u2116\u2117\u211e-\u2123\u2125\u2127\u2129\u212e"
    "\u2135-\u213f\u2145-\u214a\u214c\u214d\u214f-\u2189\u218c-\u218f\u221e\u2234\u2235"
    "\u2300-\u2307\u230c-\u231f\u2324-\u2328\u232b\u237d-\u239a\u23be-\u23cd\u23cf\u23d1-\u23db"
    "\u23e2-\u2422\u2424-\u24ff\u25a0-\u2619\u2620-\u2767\u2776-\u2793\u2b12-\u2b2f\u2b50-\u2b59"
    "\u2b97\u2bb8-\u2bd1\u2bd3-\u2beb\u2bf0-\u2bff\u2e50\u2e51\u2e80-\u3007\u3012\u3013"
    "\u3020-\u302f\u3031-\u309f\u30a1-\u30fb\u30fd-\ua4cf\ua960-\ua97f\uac00-\ud7ff\ue000-\ufaff"
    "\ufe10-\ufe1f\ufe30-\ufe48\ufe50-\ufe57\ufe5f-\ufe62\ufe67-\ufe6f\uff01-\uff07\uff0a-\uff0c"
    "\uff0e-\uff19\uff1f-\uff3a\uff3c\uff3e\uff40-\uff5a\uffe0-\uffe2\uffe4-\uffe7\ufff0-\ufff8"
    "\ufffc\ufffd\U00010980-\U0001099f\U00011580-\U000115ff\U00011a00-\U00011abf"
    "\U00013000-\U0001343f\U00014400-\U0001467f\U00016fe0-\U00018d7f\U0001aff0-\U0001b2ff"
    "\U0001cf00-\U0001cfcf\U0001d000-\U0001d1ff\U0001d2e0-\U0001d37f\U0001d800-\U0001daaf"
    "\U0001f000-\U0001f7ff\U0001f900-\U0001faff\U00020000-\U0002fffd\U00030000-\U0003fffd"
    "\U000f0000-\U000ffffd\U00100000-\U0010fffd"
)
# Those that stand if the face has a vertical form of them, and are turned if not (Tr).
_TRANSFORMED = (
    "\u2329\u232a\u3008-\u3011\u3014-\u301f\u3030\u30a0\u30fc\ufe59-\ufe5e\uff08\uff09\uff1a\uff1b"
    "\uff3b\uff3d\uff3f\uff5b-\uff60\uffe3"
)
_STOPS = "、。，．﹐﹑﹒"
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰ-ㇿ"
_SMALL_KANA_SHIFT = 0.11  # ems, up and to the right
_ON_THE_AXIS = "—―‥…：；！？"  # wherever the face puts them in a horizontal line

# A short number or `!?`, unless it is part of a longer number or of a phrase in an alphabet.
_SHORT_RUN = (
    "(?<![0-9A-Za-z])(?<![0-9][.,:/-])(?<![A-Za-z][ .-])(?<![A-Za-z][,.] )"
    "(?:[0-9]{1,2}(?![0-9]|[.,:/-][0-9])|(?<![!?])[!?]{2}(?![!?]))(?![ -]?[A-Za-z])"
)
_CHOSEN_RUN = r"(?<!\S)\S{1,4}(?!\S)"
_LETTER = "[!-~\xc0-\u02af\u0391-\u0481]"
_WIDEST_RUN = 1.1  # ems; a run may stand a little proud of the line before it is squeezed


def _one_of(ranges: str) -> Callable[[str], bool]:
    """A test of a character. As patterns, these would take 4 ms of a first page to compile."""
    spans = re.findall("(.)(?:-(.))?", ranges)
    edges = sorted(edge for first, last in spans for edge in (ord(first), ord(last or first) + 1))
    return lambda character: bisect_right(edges, ord(character)) % 2 == 1


_stands, _is_transformed, _is_small_kana = map(_one_of, (_UPRIGHT, _TRANSFORMED, _SMALL_KANA))


class VerticalFont(Font):
    vertical = True

    @property
    def drop(self) -> int:
        return self._drop(self.typeface.face_for("x"))

    def shape(self, text: str, *, ligatures: bool = True) -> Shaped:
        return self._standing(_SHORT_RUN, text, super().shape(text, ligatures=ligatures))

    def upright(self, text: str, *, together: bool) -> Shaped:
        runs = _CHOSEN_RUN if together else _LETTER
        return self._standing(runs, text, super().shape(text, ligatures=False))

    def _standing(self, pattern: str, text: str, shaped: Shaped) -> Shaped:
        if not (runs := list(re.finditer(pattern, text))):
            return shaped
        glyphs, advances = list(shaped.glyphs), shaped.advances
        for run in runs:
            start, end = run.span()
            glyphs[start:end], advances[start:end] = self._combined(run[0])
        return Shaped(glyphs, advances)

    def _combined(self, text: str) -> Shaped:
        """A short run such as `12` or `!?`, upright in one em."""
        face = self.typeface.face_for(text[:1] or " ")
        parts = face.shape(text)
        if not parts or not all(part.outline for part in parts):
            return super().shape(text)
        *pens, width = accumulate((part.advance for part in parts), initial=0.0)
        squeeze = _WIDEST_RUN / max(width, _WIDEST_RUN)
        outlines = tuple(
            (part.outline, *self._from_pen(face, (pen + part.x - width / 2) * squeeze, part.y))
            for part, pen in zip(parts, pens, strict=True)
        )
        rest = len(text) - 1
        glyphs: list[Glyph] = [Cluster(face, outlines, self.size, self.size, True, squeeze)]
        return Shaped(glyphs + [CONTINUED] * rest, [self.size] + [0] * rest)

    def _kerns(self, pair: str) -> bool:
        return not any(map(_stands, pair)) and super()._kerns(pair)

    def _placed(self, cluster: Cluster, character: str) -> Cluster:
        face, stands = cluster.face, _stands(character)
        if not cluster.outlines or not cluster.advance:
            return cluster
        (plain, _, _), *marks = cluster.outlines
        if stands or _is_transformed(character) or character in _ON_THE_AXIS:
            form = face.vertical_form(character)
            if form not in (0, face.index(character)):
                return self._upright(cluster._replace(outlines=((form, 0, 0), *marks)), 0, 0)
        if stands or (character in "：；" and self.typeface.language.startswith("zh")):
            return self._upright(cluster, *_shift(face, plain, character))
        drop = self._drop(face)
        if character in _ON_THE_AXIS:
            drop = round(face.centre(plain)[1] * self.size)
        return cluster._replace(outlines=tuple((i, x, y - drop) for i, x, y in cluster.outlines))

    def _upright(self, cluster: Cluster, right: float, up: float) -> Cluster:
        face = cluster.face
        dx, dy = self._from_pen(face, right - face.advance(cluster.outlines[0][0]) / 2, up)
        outlines = tuple((index, x + dx, y + dy) for index, x, y in cluster.outlines)
        return cluster._replace(outlines=outlines, advance=self.size, upright=True)

    def _from_pen(self, face: Face, x: float, y: float) -> tuple[int, int]:
        """A point, in ems from the axis and a glyph's own baseline, in pixels from the pen."""
        return round(x * self.size), round((y - face.middle - 0.5) * self.size)

    def _drop(self, face: Face) -> int:
        return round(face.middle * self.size)


def _shift(face: Face, index: int, character: str) -> tuple[float, float]:
    """The ems right and up that make a horizontal form serve as a vertical one."""
    if _is_small_kana(character):
        return _SMALL_KANA_SHIFT, _SMALL_KANA_SHIFT
    if character not in _STOPS + _ON_THE_AXIS:
        return 0, 0
    x, y = face.centre(index)
    right, up = face.advance(index) / 2 - x, face.middle - y
    # A stop goes to the opposite corner, so one that is centred, as in Taiwan, stays there.
    return (2 * right, 2 * up) if character in _STOPS else (right, 0)
