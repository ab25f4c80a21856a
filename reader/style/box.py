"""An element's box: margins, padding, borders and background, tamed for a small grey page."""

import math

from reader.style.properties import SIDES, Declared
from reader.style.style import Decoration, Distance, Insets, Style
from reader.style.values import AUTO, CSS_EM, TRANSPARENT, Length

_WIDEST_SIDE = 16  # ems
_MOST_SPACE = 4
_LEAST_PADDING = 0.3
_MOST_PADDING = 1.0
_EMS_ACROSS = 30  # a typical page, for percentages across lines
_DESKTOP_EMS, _FAR_OFF = 80, 55
_DEEPEST_BOXES = 4
_THICKEST_BORDER = 4
_PALEST_BORDER = 153
_NOTHING = Distance()
_BORDER_STYLES = frozenset(f"border-{side}-style" for side in SIDES)
_BOX_PROPERTIES = _BORDER_STYLES | {
    "background-color",
    *(f"{part}-{side}" for part in ("margin", "padding") for side in SIDES),
}
WHITE = 255


def background_grey(lightness: int) -> int:
    """Any background is pale enough for black text."""
    return WHITE if lightness >= 248 else 238 if lightness >= 215 else 221


class Box:
    def __init__(self, declared: Declared, size: float, parent: Style) -> None:
        self._declared = declared
        self._size = size
        self._parent = parent

    def distance(self, name: str) -> Distance:
        if name not in self._declared:
            return _NOTHING
        amount, unit = self._declared[name]
        if not amount:
            return _NOTHING
        if unit == "%":
            outer = self._parent.insets
            return Distance(0, amount / 100 * max(1 - outer.start.share - outer.end.share, 0))
        ems = {"em": self._size, "rem": self._parent.scale.root / CSS_EM}.get(unit, 1 / CSS_EM)
        return Distance(amount * ems)

    def size(self, name: str) -> Distance | None:
        return self.distance(name) if self._declared.get(name, AUTO).unit != "auto" else None

    def is_off_screen(self) -> bool:
        """As far as is used to hide things; a page's layout never moves them so far."""
        position = self._declared.get("position")
        if position not in ("absolute", "relative"):
            return False
        sides = SIDES if position == "absolute" else ("left", "right")
        offsets = (self.distance(side).plus(self.distance(f"margin-{side}")) for side in sides)
        return any(ems + share * _DESKTOP_EMS <= -_FAR_OFF for ems, share in offsets)

    def set_table(self, style: Style) -> None:
        """Its background goes to its cells, and its frame lies on theirs."""
        kept = ("margin-", "border-")
        own = {key: value for key, value in self._declared.items() if key.startswith(kept)}
        Box(own, self._size, self._parent).set_block(style, may_decorate=True)
        style.is_centred = own.get("margin-left") == own.get("margin-right") == AUTO
        if style.has_box:
            frame = style.boxes[-1]._replace(padding_before=0, padding_after=0)
            style.boxes, style.insets = (*self._parent.boxes, frame), frame.insets

    def set_inline(self, style: Style, *, stands_apart: bool) -> None:
        if not stands_apart and _BOX_PROPERTIES.isdisjoint(self._declared):
            return
        style.parted_before = stands_apart or self._across("margin-left", "padding-left") >= 0.2
        style.parted_after = stands_apart or self._across("margin-right", "padding-right") >= 0.2
        if (background := self.background()) is not None:
            style.highlight = background if background < WHITE else None
        if self.border("bottom") and not self.border("top"):
            style.underline = True

    def set_block(self, style: Style, *, may_decorate: bool, has_margins: bool = True) -> None:
        style.highlight = None
        if _BOX_PROPERTIES.isdisjoint(self._declared):
            return
        outer = self._parent.insets
        start, end = self._side("margin-left"), self._side("margin-right")
        if not has_margins:
            start = end = _NOTHING
        elif may_decorate and (spare := self._spare_width()):
            start, end = start.plus(spare), end.plus(spare)
        start, end = _not_negative(outer.start.plus(start)), _not_negative(outer.end.plus(end))
        walls = outer.walls
        if may_decorate and (decoration := self._decoration(Insets(start, end, walls))):
            _, right, _, left = decoration.borders
            if left or right or decoration.background not in (None, WHITE):
                walls += 1
            style.boxes, style.has_box = (*self._parent.boxes, decoration), True
            style.space_before = self._across("margin-top")
            style.space_after = self._across("margin-bottom")
        else:
            style.space_before = self._across("margin-top", "padding-top")
            style.space_after = self._across("margin-bottom", "padding-bottom")
        style.insets = Insets(
            start.plus(_not_negative(self._side("padding-left"))),
            end.plus(_not_negative(self._side("padding-right"))),
            walls,
        )

    def _across(self, *names: str) -> float:
        """The sum of some lengths in ems, within reason."""
        total = 0.0
        for name in names:
            if name in self._declared:
                ems, share = self.distance(name)
                total += ems + share * _EMS_ACROSS
        return min(max(total, 0), _MOST_SPACE)

    def _side(self, name: str) -> Distance:
        distance = self.distance(name)
        if abs(distance.ems) <= _WIDEST_SIDE:
            return distance
        return Distance(math.copysign(_WIDEST_SIDE, distance.ems), distance.share)

    def _spare_width(self) -> Distance | None:
        """Each side's part of what a centred block leaves. Fixed widths give way to the page."""
        width: Length = self._declared.get("width", AUTO)
        centred = self._declared.get("margin-left") == self._declared.get("margin-right") == AUTO
        if centred and width.unit == "%" and 1 <= width.amount < 100:
            return Distance(0, self.distance("width").share * (100 / width.amount - 1) / 2)
        return None

    def background(self) -> int | None:
        lightness = self._declared.get("background-color", TRANSPARENT)
        return None if lightness == TRANSPARENT else background_grey(lightness)

    def border(self, side: str) -> float:
        lightness = self._declared.get(f"border-{side}-color", 0)
        if not self._declared.get(f"border-{side}-style") or lightness in (TRANSPARENT, WHITE):
            return 0
        name = f"border-{side}-width"
        pixels = self.distance(name).ems * CSS_EM if name in self._declared else 2
        return min(max(pixels, 0), _THICKEST_BORDER)

    def has_borders(self) -> bool:
        return not _BORDER_STYLES.isdisjoint(self._declared)

    def border_ink(self) -> int:
        inks = (
            self._declared.get(f"border-{side}-color", 0) for side in SIDES if self.border(side)
        )
        return int(min(*inks, _PALEST_BORDER, _PALEST_BORDER))

    def _decoration(self, edge: Insets) -> Decoration | None:
        if "background-color" not in self._declared and not self.has_borders():
            return None
        top, right, bottom, left = borders = tuple(map(self.border, SIDES))
        background, outer = self.background(), self._parent.boxes
        behind = next((box.background for box in reversed(outer) if box.background), WHITE)
        if background == behind:
            background = None
        if len(outer) >= _DEEPEST_BOXES or not (any(borders) or background):
            return None
        before, after = (
            min(max(self._across(name), _LEAST_PADDING * bool(width or background)), _MOST_PADDING)
            for name, width in (("padding-top", top), ("padding-bottom", bottom))
        )
        return Decoration(
            edge, (top, right, bottom, left), self.border_ink(), background, before, after
        )


def _not_negative(distance: Distance) -> Distance:
    return distance if min(distance) >= 0 else Distance(*(max(part, 0) for part in distance))
