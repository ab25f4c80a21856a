"""From an element's declared values and its parent's style to its own Style."""

from dataclasses import replace
from operator import attrgetter

from reader.markup.elements import HEADINGS
from reader.style.box import Box
from reader.style.cells import PARTS, cell_look
from reader.style.display import PAGE, Kind, kind_of
from reader.style.properties import Declared
from reader.style.style import INHERITED, Distance, Insets, Style, Type
from reader.style.type_choice import Embedded, choose_family, choose_size
from reader.style.values import CSS_EM, TRANSPARENT, ZERO, Length

HIDDEN = Style(display="none")

_inherited_values = attrgetter(*INHERITED)
_COPIED = {  # property: field
    "visibility": "visible",
    "text-transform": "case",
    "text-align": "align",
    "white-space": "white_space",
    "hyphens": "hyphens",
    "text-emphasis": "emphasis",
    "list-style-type": "list_style",
    "break-before": "break_before",
    "break-after": "break_after",
    "content": "content",
    "clear": "clears",
}
_WRAPPERS = ("article", "div", "footer", "form", "header", "main", "nav", "section")
_SIZED = ("hr", "img", "svg", "table")
_ROW_PARTS = ("tbody", "tfoot", "thead", "tr")
_PIXEL_SIDES = ("margin-left", "margin-right", "padding-left", "padding-right")
_LOGICAL_STARTS = (("margin", "margin-inline-start"), ("padding", "padding-inline-start"))
_SIDE_COLUMN = 120  # pixels; so wide a margin is room for a column that is not beside it here
_TYPE_PROPERTIES = {
    *("font-family", "font-size", "font-style", "font-variant", "font-weight"),
    *("white-space", "-language"),
}
_NO_INSETS = Insets()
_RISES = (-0.4, 0.7)
_MID_GREYS = range(72, 200)
_GREY_INK = 68
_WIDEST_INDENT = 10
_DIRECTIONS = {"ltr": False, "rtl": True, "auto": None}
_OPENERS = {  # the control characters that each `unicode-bidi` stands for, by direction
    "embed": {False: "\u202a", True: "\u202b", None: "\u202a"},
    "bidi-override": {False: "\u202d", True: "\u202e", None: "\u202d"},
    "isolate": {False: "\u2066", True: "\u2067", None: "\u2068"},
    "isolate-override": {False: "\u2068\u202d", True: "\u2068\u202e", None: "\u2068\u202d"},
}
_DEEPEST_EMBEDDING = 16


def compute(name: str, declared: Declared, parent: Style, embedded: Embedded) -> Style:
    """`name` is the element's, or starts with `::` for a pseudo-element."""
    if declared.get("display") == "none" and name not in PAGE:
        return HIDDEN
    declared = {key: value for key, value in declared.items() if value is not None}
    if name in PAGE:  # a page that hides itself is waiting for a script
        declared = {key: declared[key] for key in declared.keys() - {"display", "visibility"}}
    if name in _WRAPPERS or name in PAGE:
        declared = _without_page_design(declared) if len(declared) > 1 else declared
    kind = kind_of(name, declared, parent)
    if kind.is_cell or kind.floats:  # its content is laid out in a measure of its own
        parent = _unindented(parent)
    style = Style(*_inherited_values(parent))
    for key in declared.keys() & _COPIED.keys():
        setattr(style, _COPIED[key], declared[key])
    if name in HEADINGS:
        style.heading = int(name[1])
    _set_east_asian(style, name, declared, block=kind.is_block)
    if not _TYPE_PROPERTIES.isdisjoint(declared) or style.white_space == "pre":
        sized_as_block = kind.is_block and not kind.is_initial
        _set_type(style, name, declared, parent, embedded, block=sized_as_block)
    _set_direction(style, declared, block=kind.is_block)
    if name in PAGE:
        style.leftwards = style.vertical or bool(style.right_to_left)
    starts = _start_sides(declared, "right" if style.right_to_left else "left")
    for side, logical in starts.items():
        declared[side] = declared[logical]
    box = Box(declared, style.type.size, parent)
    if name not in PAGE and box.is_off_screen():
        return HIDDEN
    _set_marks(style, declared, parent)
    _set_lengths(style, name, declared, box)
    if name in PARTS:
        style.cell = cell_look(name, declared, box, parent.cell)
    if kind.is_block:
        _set_block(style, name, kind, box)
        style.is_flex = declared.get("display") == "flex"
        _set_gutter(style, starts, box)
        if declared.get("break-inside") == "avoid" and not (parent.keeps_whole or name in PAGE):
            style.keeps_whole = style.is_whole = True
    else:
        box.set_inline(style, stands_apart=kind.stands_apart)
        if name != "img" and "vertical-align" in declared:  # `alt` would run into the next line
            style.rise = _rise(declared["vertical-align"], parent, style.type.size)
    return style


def _unindented(style: Style) -> Style:
    if style.insets == _NO_INSETS and not style.boxes and not any(style.indent):
        return style
    return replace(style, insets=_NO_INSETS, boxes=(), indent=Distance())


def _set_lengths(style: Style, name: str, declared: Declared, box: Box) -> None:
    if "text-indent" in declared and abs(box.distance("text-indent").ems) < _WIDEST_INDENT:
        style.indent = box.distance("text-indent")
    if name in _SIZED or declared.get("float"):
        style.width, style.max_width = box.size("width"), box.size("max-width")
        style.height, style.max_height = box.size("height"), box.size("max-height")


def _set_block(style: Style, name: str, kind: Kind, box: Box) -> None:
    style.display, style.rise = "block", 0.0
    style.is_item, style.is_cell = kind.is_item, kind.is_cell
    style.floats, style.is_initial = kind.floats, kind.is_initial
    if name == "table":
        box.set_table(style)
    elif not (name in PAGE or name in _ROW_PARTS or kind.is_cell or kind.is_initial):
        box.set_block(style, may_decorate=name not in _SIZED, has_margins=not kind.floats)


def _without_page_design(declared: Declared) -> Declared:
    """A wrapper's text colour, and its gutters on both sides, would spoil the whole of a page."""
    unwanted: set[str] = set()
    for pair in (("margin-left", "margin-right"), ("padding-left", "padding-right")):
        sides = [declared.get(key, ZERO) for key in pair]
        if all(side.amount and side.unit in ("px", "rem") for side in sides):
            unwanted.update(pair)
    if any(declared.get(key, ZERO).amount > _SIDE_COLUMN for key in _PIXEL_SIDES):
        unwanted.update(key for key in _PIXEL_SIDES if declared.get(key, ZERO).unit == "px")
    kept = {key: value for key, value in declared.items() if key not in unwanted}
    return kept | {"color": 0} if "color" in kept else kept


def _set_type(
    style: Style, name: str, declared: Declared, parent: Style, embedded: Embedded, *, block: bool
) -> None:
    family, files, size, bold, italic, small_caps, keeps_lines, language = parent.type
    if "font-family" in declared:
        named, files = choose_family(declared["font-family"], embedded)
        family = named or family
    if (wanted := declared.get("font-size")) and wanted.amount > 0:
        exact = "-user-font-size" in declared
        size, style.scale = choose_size(
            wanted, name, parent, block=block, heading=bool(style.heading), exact=exact
        )
    variant = declared.get("font-variant")
    if variant == "all-small-caps":
        style.case = "lowercase"
    style.type = Type(
        family,
        files,
        size,
        bold=declared.get("font-weight", bold),
        italic=declared.get("font-style", italic),
        small_caps=variant != "normal" if variant else small_caps,
        keeps_lines=style.white_space == "pre" and (block or keeps_lines),
        language=declared.get("-language") or language,
    )


def _set_east_asian(style: Style, name: str, declared: Declared, *, block: bool) -> None:
    if name in PAGE and "writing-mode" in declared:
        style.vertical = declared["writing-mode"]
    if "text-combine-upright" in declared or "text-orientation" in declared:
        each = "each" if declared.get("text-orientation") else ""
        style.upright = "together" if declared.get("text-combine-upright") else each
    if block:
        style.ruby = ""
    elif name == "ruby" and not style.ruby:
        style.ruby = "base"
    elif name in ("rt", "rtc") and style.ruby:
        style.ruby, style.emphasis = "text", ""


def _set_direction(style: Style, declared: Declared, *, block: bool) -> None:
    style.right_to_left = _DIRECTIONS.get(declared.get("direction", ""), style.right_to_left)
    mode = declared.get("unicode-bidi", "normal")
    if mode == "plaintext":
        mode, style.right_to_left = "isolate", None
    if block:  # it starts a paragraph, which is isolated already
        mode, style.embeddings = "bidi-override" if mode.endswith("override") else "normal", ()
    if mode in _OPENERS and len(style.embeddings) < _DEEPEST_EMBEDDING:
        style.embeddings += (_OPENERS[mode][style.right_to_left],)


def _start_sides(declared: Declared, side: str) -> dict[str, str]:
    """The physical properties that logical ones set. One that is itself declared wins."""
    return {
        f"{part}-{side}": logical
        for part, logical in _LOGICAL_STARTS
        if logical in declared and f"{part}-{side}" not in declared
    }


def _set_gutter(style: Style, starts: dict[str, str], box: Box) -> None:
    """Only what is inside the innermost border can change sides without the text leaving it."""
    if style.has_box:
        style.gutter = Distance()
    for name in ("padding-left",) if style.has_box else ("margin-left", "padding-left"):
        if name in starts and 0 < sum(side := box.distance(name)) < _WIDEST_INDENT:
            style.gutter = style.gutter.plus(side)


def _set_marks(style: Style, declared: Declared, parent: Style) -> None:
    if lines := declared.get("text-decoration"):
        is_sideline = parent.vertical and "overline" in lines  # on the right, as underlines are
        style.underline |= "underline" in lines or is_sideline
        style.strike |= "line-through" in lines
    if declared.get("color", TRANSPARENT) != TRANSPARENT:
        # Dark colours are for running text, and pale ones for backgrounds that are not dark here.
        style.ink = _GREY_INK if declared["color"] in _MID_GREYS else 0


def _rise(align: Length, parent: Style, size: float) -> float:
    # Aligning tops raises only what is smaller than its surroundings.
    units = {"em": parent.type.size, "%": 0.01, "top": float(size < parent.type.size)}
    rise = parent.rise + align.amount * units.get(align.unit, 1 / CSS_EM)
    return round(min(max(rise, _RISES[0]), _RISES[1]), 3)
