"""From an element's declared values and its parent's style to its own Style."""

from dataclasses import fields
from typing import Any

from reader.markup.elements import HEADINGS
from reader.style.box import Box
from reader.style.properties import Declared
from reader.style.style import Style
from reader.style.type_choice import Embedded, choose_family, choose_size
from reader.style.values import CSS_EM, TRANSPARENT, ZERO, Length

HIDDEN = Style(display="none")

_NAMES = [field.name for field in fields(Style)]
_INHERITED = _NAMES[: _NAMES.index("display")]
_COPIED = {  # property: field
    "visibility": "visible",
    "text-transform": "case",
    "text-align": "align",
    "white-space": "white_space",
    "list-style-type": "list_style",
    "break-before": "break_before",
    "break-after": "break_after",
    "content": "content",
}
_PAGE = ("html", "body")  # their margins and backgrounds are the user's to choose
_WRAPPERS = ("article", "div", "footer", "form", "header", "main", "nav", "section")
_SIZED = ("hr", "img", "svg")
_RISES = (-0.4, 0.7)
_MID_GREYS = range(72, 200)
_GREY_INK = 68
_WIDEST_INDENT = 10


def compute(name: str, declared: Declared, parent: Style, embedded: Embedded) -> Style:
    declared = {key: value for key, value in declared.items() if value is not None}
    if name in _PAGE:  # a page that hides itself is waiting for a script
        declared = {key: declared[key] for key in declared.keys() - {"display", "visibility"}}
    display = declared.get("display", "block" if name in _PAGE else "inline")
    if display == "none":
        return HIDDEN
    if display == "list-item" and (
        parent.children_are_blocks or declared.get("float", "none") != "none"
    ):
        display, block = "inline-block", False  # a menu bar
    else:
        block = display in ("block", "flex", "list-item") or parent.children_are_blocks
    if name in _WRAPPERS or name in _PAGE:
        declared = _without_page_design(declared)
    values = {field: getattr(parent, field) for field in _INHERITED}
    values |= {field: declared[key] for key, field in _COPIED.items() if key in declared}
    values["heading"] |= name in HEADINGS
    values |= _type(name, declared, parent, values, embedded, block=block)
    box = Box(declared, values["type"].size, parent)
    if name not in _PAGE and box.is_off_screen():
        return HIDDEN
    values |= _marks(declared, parent)
    if (
        "text-indent" in declared
        and abs((indent := box.distance("text-indent")).ems) < _WIDEST_INDENT
    ):
        values["indent"] = indent
    if name in _SIZED:
        values |= {key.replace("-", "_"): box.size(key) for key in ("width", "height", "max-width")}
    if not block:
        apart = declared.get("position") == "absolute" or declared.get("float") == "right"
        values |= box.as_inline(stands_apart=apart or display == "inline-block")
        values |= _rise(declared.get("vertical-align"), parent, values["type"].size)
        values["is_cell"] = display == "table-cell"
    else:
        if name not in _PAGE:
            values |= box.as_block(may_decorate=name not in _SIZED)
        values |= {"display": "block", "rise": 0.0, "is_item": display == "list-item"}
        values["children_are_blocks"] = display == "flex"
    return Style(**values)


def _without_page_design(declared: Declared) -> Declared:
    """A wrapper's text colour, and its gutters on both sides, would spoil the whole of a page."""
    unwanted: set[str] = set()
    for pair in (("margin-left", "margin-right"), ("padding-left", "padding-right")):
        sides = [declared.get(key, ZERO) for key in pair]
        if all(side.amount and side.unit in ("px", "rem") for side in sides):
            unwanted.update(pair)
    kept = {key: value for key, value in declared.items() if key not in unwanted}
    return kept | {"color": 0} if "color" in kept else kept


def _type(
    name: str,
    declared: Declared,
    parent: Style,
    values: dict[str, Any],
    embedded: Embedded,
    *,
    block: bool,
) -> dict[str, Any]:
    font, changes = parent.type, {}
    if "font-family" in declared:
        family, files = choose_family(declared["font-family"], embedded)
        font = font._replace(family=family or font.family, embedded=files)
    if (size := declared.get("font-size")) and size.amount > 0:
        multiple, changes["scale"] = choose_size(
            size, name, parent, block=block, heading=values["heading"]
        )
        font = font._replace(size=multiple)
    variant = declared.get("font-variant")
    font = font._replace(
        bold=declared.get("font-weight", font.bold),
        italic=declared.get("font-style", font.italic),
        small_caps=variant != "normal" if variant else font.small_caps,
        keeps_lines=values["white_space"] == "pre" and (block or font.keeps_lines),
    )
    case = {"case": "lowercase"} if variant == "all-small-caps" else {}
    return changes | case | {"type": font}


def _marks(declared: Declared, parent: Style) -> dict[str, Any]:
    lines = declared.get("text-decoration", ())
    changes: dict[str, Any] = {
        "underline": parent.underline or "underline" in lines,
        "strike": parent.strike or "line-through" in lines,
    }
    if declared.get("color", TRANSPARENT) != TRANSPARENT:
        # Dark colours are for running text, and pale ones for backgrounds that are not dark here.
        changes["ink"] = _GREY_INK if declared["color"] in _MID_GREYS else 0
    return changes


def _rise(align: Length | None, parent: Style, size: float) -> dict[str, Any]:
    if align is None:
        return {}
    # Aligning tops raises only what is smaller than its surroundings.
    units = {"em": parent.type.size, "%": 0.01, "top": float(size < parent.type.size)}
    rise = parent.rise + align.amount * units.get(align.unit, 1 / CSS_EM)
    return {"rise": round(min(max(rise, _RISES[0]), _RISES[1]), 3)}
