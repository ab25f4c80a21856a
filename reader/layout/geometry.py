"""The settings as layout needs them: the text area, and each style's font and lengths."""

from collections.abc import Callable

from reader.budget import Budget, Memo
from reader.layout.objects import Lead
from reader.settings import Settings
from reader.style.style import Style
from reader.text.faces import Typeface
from reader.text.font import Font

PictureSize = Callable[[str], tuple[int, int] | None]
"""Gives the size in pixels of the picture that a reference names, if it can be shown."""

_SMALLEST_TYPE = 10  # pixels; nothing is set smaller, unless the user's own size is
_EMS_A_LINE_OF_LARGE_TYPE = 11
_LARGEST_INSETS = 0.4  # of the measure
_MONO_ADVANCE = 0.602  # ems
_PRE_COLUMNS = 78
_SMALLEST_PRE = 0.62  # of the user's size


class Geometry:
    """`measure` is the text area's length along a line, and `depth` its length across lines.

    Here the reader's eyes win over the author: whatever would crowd a small screen is capped.
    """

    def __init__(self, settings: Settings, picture_size: PictureSize, budget: Budget) -> None:
        self.settings = settings
        self.picture_size = picture_size
        self.em = settings.font_size
        margin = settings.margin
        if margin is None:
            margin = round(min(settings.width, settings.height) / 38)
        pitch = round(self.em * settings.line_height)
        # Margins give way to a line of two letters.
        self.left = max(min(margin, (settings.width - 2 * self.em) // 2), 0)
        self.top = max(min(margin, (settings.height - pitch) // 2), 0)
        self.measure = settings.width - 2 * self.left
        self.depth = settings.height - 2 * self.top
        self._budget = budget
        self._fonts: dict[tuple[Typeface, int], Font] = {}
        self.font: Memo[Style, Font] = Memo(self._font, budget)
        self.insets: Memo[Style, tuple[int, int]] = Memo(self._insets, budget)

    def pitch(self, size: int) -> int:
        """From one line to the next, for type of this size."""
        return min(round(size * self.settings.line_height), self.depth)

    def gap(self, lead: Lead, style: Style) -> int:
        blank = lead.blank_lines and lead.blank_lines * self.pitch(self.font[style].size)
        return min(round(lead.space * self.em) + blank, self.depth // 6)

    def _font(self, style: Style) -> Font:
        typeface = Typeface(style.family or self.settings.font, style.bold, style.italic)
        key = (typeface, self._size(style))
        if key not in self._fonts:
            self._fonts[key] = Font(*key, self._budget)
        return self._fonts[key]

    def _size(self, style: Style) -> int:
        size = round(style.size * self.em)
        if style.preformatted:
            # Text that its author broke into lines reads far better small than wrapped.
            fitting = int((self.measure // _PRE_COLUMNS + 0.49) / _MONO_ADVANCE)
            if fitting >= _SMALLEST_PRE * self.em:
                size = min(size, fitting)
        largest = min(self.measure // _EMS_A_LINE_OF_LARGE_TYPE, self.depth // 4)
        return max(min(size, max(largest, self.em)), min(_SMALLEST_TYPE, self.em))

    def _insets(self, style: Style) -> tuple[int, int]:
        unit = min(self.em, self.measure / 20)
        wanted = (style.inset_start + style.inset_end) * unit
        if wanted > _LARGEST_INSETS * self.measure:
            unit *= _LARGEST_INSETS * self.measure / wanted
        return round(style.inset_start * unit), round(style.inset_end * unit)
