"""Presentational attributes, such as `align` and `<font size>`: one row for each."""

import re
from collections.abc import Callable

from reader.markup.tags import Tag
from reader.style.defaults import Changes

_PALEST_INK = 102
_ALIGNMENTS = {
    "left": "start",
    "center": "center",
    "middle": "center",
    "right": "end",
    "justify": "justify",
}
_FONT_SIZES = (0.7, 0.85, 1.0, 1.15, 1.4, 1.7, 2.2)
_FAMILIES = (
    ("mono", "mono|courier|consol"),
    ("sans", "sans|arial|helvetica|verdana|tahoma"),
    ("serif", "serif|times|georgia|garamond"),
)
_LIST_STYLES = {
    "1": "decimal",
    "a": "lower-alpha",
    "A": "upper-alpha",
    "i": "lower-roman",
    "I": "upper-roman",
    **{name: name for name in ("disc", "circle", "square", "none")},
}


def _align(value: str) -> Changes:
    align = _ALIGNMENTS.get(value.lower())
    return {"align": align} if align else {}


def _font_size(value: str) -> Changes:
    if not (found := re.match(r"([+-]?)[0-9]{1,4}", value)):
        return {}
    step = int(found[0]) + (3 if found[1] else 0)
    return {"size": _FONT_SIZES[min(max(step, 1), 7) - 1]}


def _font_face(value: str) -> Changes:
    found = (family for family, names in _FAMILIES if re.search(names, value, re.IGNORECASE))
    return {"family": family} if (family := next(found, None)) else {}


def _font_colour(value: str) -> Changes:
    """A colour becomes a grey that is dark enough to read on white."""
    from PIL import ImageColor

    try:
        rgb = ImageColor.getrgb("#" + value if re.fullmatch("[0-9a-fA-F]{6}", value) else value)
    except ValueError:
        return {}
    luma = (299 * rgb[0] + 587 * rgb[1] + 114 * rgb[2]) // 1000
    return {"ink": min(luma // 34 * 34, _PALEST_INK)}


def _list_type(value: str) -> Changes:
    list_style = _LIST_STYLES.get(value) or _LIST_STYLES.get(value.lower())
    return {"list_style": list_style} if list_style else {}


# (attribute, the elements that it applies to, what it changes)
_ROWS: tuple[tuple[str, str, Callable[[str], Changes]], ...] = (
    ("align", "caption div h1 h2 h3 h4 h5 h6 p tr", _align),
    ("href", "a", lambda _: {"underline": True}),
    ("size", "font", _font_size),
    ("face", "font", _font_face),
    ("color", "font", _font_colour),
    ("type", "li ol ul", _list_type),
)
_HANDLERS = {(name, key): handler for key, names, handler in _ROWS for name in names.split()}


def attribute_changes(tag: Tag) -> Changes:
    changes: Changes = {}
    for key, value in tag.attrs.items():
        if key == "hidden" and value.lower() != "until-found":
            changes["display"] = "none"
        elif handler := _HANDLERS.get((tag.name, key)):
            changes |= handler(value.strip())
    return changes
