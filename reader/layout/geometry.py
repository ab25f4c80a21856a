"""The settings as layout needs them: the text area, and each style's font and lengths."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from reader.budget import Budget, Memo
from reader.layout.marks import Box
from reader.layout.objects import Lead
from reader.settings import FONTS, Settings
from reader.style.style import CellLook, Distance, FontFile, Insets, Style, Type
from reader.style.values import CSS_EM
from reader.text.face import Face
from reader.text.faces import Typeface, nearest_in_style, user_faces
from reader.text.font import Font
from reader.text.scripts import regional

if TYPE_CHECKING:
    from reader.text.hyphenation.patterns import Patterns

_SMALLEST_TYPE = 10  # pixels; nothing is set smaller, unless the user's own size is
_EMS_A_LINE_OF_LARGE_TYPE = 11
_ROOMY_MEASURE = 26  # ems; on a narrower page the author's insets shrink in proportion
_EASY_INSET, _UTMOST_INSET = 0.15, 0.28  # of the measure, on one side
_BASELINE_BELOW_MIDDLE = 0.27  # ems; this centres the ascenders and descenders in the line
_SQUARE_ABOVE_BASELINE = 0.86  # ems
_OVER_RUBY = 1  # pixels
_PRE_COLUMNS = 74
_SMALLEST_PRE = 0.7  # of the user's size


class Assets(NamedTuple):
    """The document's resources by key. Each gives `None` for one that cannot be used."""

    picture_size: Callable[[str], tuple[int, int] | None]
    face: Callable[[FontFile], Face | None]
    patterns: Callable[[str], "Patterns | None"]
    """For hyphenating a language."""


class Geometry:
    """`measure` is the text area's length along a line, and `depth` its length across lines.

    Here the reader's eyes win over the author: whatever would crowd a small screen is capped.

    A `vertical` page is laid out on its side, and the painter turns it a quarter clockwise.
    """

    def __init__(
        self, settings: Settings, assets: Assets, budget: Budget, *, vertical: bool = False
    ) -> None:
        self.vertical = vertical
        width, height = self.turned((settings.width, settings.height))
        self.settings = settings
        self.assets = assets
        self.em = settings.font_size
        margin = settings.margin_pixels
        pitch = round(self.em * settings.line_height)
        # Margins give way to a line of two letters.
        self.left = max(min(margin, (width - 2 * self.em) // 2), 0)
        self.top = max(min(margin, (height - pitch) // 2), 0)
        self.measure = width - 2 * self.left
        self.depth = height - 2 * self.top
        self.picture_depth = self.depth
        self.flush = False
        """Whether the author's alignment is ignored."""
        self.surrounding_language: Callable[[], str] = str
        """That of the text around a paragraph that declares none, if it is evident."""
        self._page_measure = self.measure
        self._fixed_size = 0
        self._budget = budget
        font = settings.font
        self._user_faces = user_faces(font) if font and font not in FONTS else ()
        self._fonts: dict[tuple[Typeface, int], Font] = {}
        self._variants: dict[tuple[int, int, bool, int], Geometry] = {}
        self._start_memos()

    def _start_memos(self) -> None:
        budget = self._budget
        self.font: Memo[Style, Font] = Memo(lambda style: self.font_for(style.type), budget)
        self.insets: Memo[Style, tuple[int, int]] = Memo(
            lambda style: self.insets_for(style.insets), budget
        )
        self.indent: Memo[Style, int] = Memo(lambda style: self.inset(style.indent), budget)
        self.padding: Memo[CellLook, tuple[int, ...]] = Memo(self._padding, budget)

    @cached_property
    def on_its_side(self) -> "Geometry":
        """For the sections that are vertical."""
        return Geometry(self.settings, self.assets, self._budget, vertical=True)

    def turned(self, size: tuple[int, int]) -> tuple[int, int]:
        """A size on the screen as layout sees it, or the other way round."""
        return (size[1], size[0]) if self.vertical else size

    def on_page(self, box: Box) -> Box:
        """Where a box of the layout is on the screen."""
        left, top, right, bottom = box
        width, height = self.settings.width, self.settings.height
        if self.vertical:
            left, top, right, bottom = width - bottom, left, width - top, right
        if right <= width and bottom <= height:
            return left, top, right, bottom
        # One glyph can be larger than a tiny screen.
        return min(left, width), min(top, height), min(right, width), min(bottom, height)

    def within(self, measure: int, *, em: int = 0, flush: bool = False) -> "Geometry":
        """For a cell or a float: a shorter measure, and perhaps smaller type."""
        return self._variant((max(measure, 1), em or self.em, flush, 0))

    def amid(self, language: Callable[[], str]) -> "Geometry":
        """With this `surrounding_language`."""
        variant = copy(self)
        variant.surrounding_language = language
        return variant

    def at_size(self, size: int) -> "Geometry":
        """For a drop cap: every font is this size."""
        return self._variant((self.measure, self.em, False, size))

    def _variant(self, key: tuple[int, int, bool, int]) -> "Geometry":
        if (variant := self._variants.get(key)) is None:
            variant = copy(self)
            variant.measure, variant.em, variant.flush, variant._fixed_size = key
            variant.picture_depth = self.depth * 7 // 10  # room for a header and padding
            variant.surrounding_language = str  # the whole document shares this variant
            variant._start_memos()
            self._budget.store(self._variants, key, variant, 2000)
        return variant

    def metrics(self, size: int) -> tuple[int, int]:
        """The extent of a line of this size of type, and its baseline: if vertical, its axis."""
        pitch = self.pitch(size)
        if self.vertical:
            return self.with_ruby((pitch, pitch // 2), size)  # so that all columns are alike
        return pitch, round(pitch / 2 + _BASELINE_BELOW_MIDDLE * size)

    def ruby_size(self, size: int) -> int:
        return max(size // 2, min(_SMALLEST_TYPE, size))

    def square_top(self, size: int) -> int:
        """How far above the baseline an ideograph's square starts."""
        return size // 2 if self.vertical else round(_SQUARE_ABOVE_BASELINE * size)

    def with_ruby(self, metrics: tuple[int, int], size: int) -> tuple[int, int]:
        """A line's metrics, with room over its text for ruby or emphasis marks."""
        extent, baseline = metrics
        lack = self.square_top(size) + self.ruby_size(size) + _OVER_RUBY - baseline
        lack = max(min(lack, self.depth - extent), 0)
        return extent + lack, baseline + lack

    def _padding(self, look: CellLook) -> tuple[int, ...]:
        borders = map(self.stroke, look.borders)
        return tuple(
            round(ems * self.em) + wall for ems, wall in zip(look.padding, borders, strict=True)
        )

    def pitch(self, size: int) -> int:
        """From one line to the next, for type of this size."""
        return min(round(size * self.settings.line_height), self.depth)

    def gap(self, lead: Lead, style: Style) -> int:
        blank = lead.blank_lines and lead.blank_lines * self.pitch(self.font[style].size)
        return min(round(lead.space * self.em) + blank, self.depth // 8)

    def pixels(self, distance: Distance, whole: int = 0) -> float:
        """A share is of the measure, unless another `whole` is given."""
        return distance.ems * self.em + distance.share * (whole or self.measure)

    def stroke(self, css_pixels: float) -> int:
        return max(int(css_pixels * self.em / CSS_EM), 1) if css_pixels else 0

    def inset(self, distance: Distance) -> int:
        """A larger distance always gives at least as much, so text stays inside its boxes."""
        share = (
            self.pixels(distance) / self.measure * min(self.measure / self.em / _ROOMY_MEASURE, 1)
        )
        if (excess := abs(share) - _EASY_INSET) > 0:
            eased = _EASY_INSET + excess / (1 + excess / (_UTMOST_INSET - _EASY_INSET))
            share = eased if share > 0 else -eased
        return round(share * self.measure)

    def insets_for(self, insets: Insets) -> tuple[int, int]:
        walls = insets.walls * min(self.em // 4 + 2, self.measure // 40)
        return self.inset(insets.start) + walls, self.inset(insets.end) + walls

    def font_for(self, wanted: Type) -> Font:
        chosen = self.settings.font if wanted.family != "mono" else None
        own = self._preferred(wanted, chosen=bool(chosen))
        family = chosen if chosen and chosen in FONTS else wanted.family or "serif"
        typeface = Typeface(
            family, wanted.bold, wanted.italic, wanted.small_caps, own, regional(wanted.language)
        )
        key = (typeface, self._fixed_size or self._size(wanted, family))
        if key not in self._fonts:
            self._fonts[key] = self._kind_of_font()(*key, self._budget)
        return self._fonts[key]

    def _kind_of_font(self) -> type[Font]:
        if not self.vertical:
            return Font
        from reader.text.vertical import VerticalFont

        return VerticalFont

    def _preferred(self, wanted: Type, *, chosen: bool) -> tuple[Face, ...]:
        """The user's faces if the font is `chosen`, or else the document's."""
        if chosen:
            return tuple(nearest_in_style(self._user_faces, wanted))
        return tuple(filter(None, map(self.assets.face, nearest_in_style(wanted.embedded, wanted))))

    def _size(self, wanted: Type, family: str) -> int:
        size = round(wanted.size * self.em)
        if wanted.keeps_lines:
            # Text that its author broke into lines reads far better a little small than wrapped.
            fitting = int(self._page_measure / _PRE_COLUMNS / (0.602 if family == "mono" else 0.5))
            size = min(size, max(fitting, round(_SMALLEST_PRE * self.em)))
        largest = min(self._page_measure // _EMS_A_LINE_OF_LARGE_TYPE, self.depth // 4)
        return max(min(size, max(largest, self.settings.font_size)), min(_SMALLEST_TYPE, self.em))
