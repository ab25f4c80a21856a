"""Presentational attributes, such as `align` and `<font size>`, as CSS: one row for each."""

import re
from collections.abc import Callable

from reader.markup.tags import Tag

Hint = tuple[str, str]
"""A property and its value. Each is read alone, so an attribute cannot add another."""

_FONT_SIZES = ("x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large")
_LIST_STYLES = {
    "1": "decimal",
    "a": "lower-alpha",
    "A": "upper-alpha",
    "i": "lower-roman",
    "I": "upper-roman",
}
_FONT_SIZE = re.compile(r"([+-]?)[0-9]{1,4}")
_LONGEST = 200


def _font_size(value: str) -> str:
    if not (found := _FONT_SIZE.match(value)):
        return ""
    step = int(found[0]) + (3 if found[1] else 0)
    return _FONT_SIZES[min(max(step, 1), 7) - 1]


def _colour(value: str) -> str:
    return "#" + value if len(value) == 6 and set(value) <= set("0123456789abcdefABCDEF") else value


# (attribute, the elements that it applies to, the property, how to write its value)
_ROWS: tuple[tuple[str, str, str, Callable[[str], str]], ...] = (
    ("align", "caption div h1 h2 h3 h4 h5 h6 p tbody td tfoot th thead tr", "text-align", str),
    ("size", "font", "font-size", _font_size),
    ("face", "font", "font-family", str),
    ("color", "font", "color", _colour),
    ("type", "li ol ul", "list-style-type", lambda value: _LIST_STYLES.get(value, value)),
    ("align", "img", "float", str),
    ("align", "table", "margin", lambda value: ".6em auto" if value.lower() == "center" else ""),
    ("clear", "br", "clear", lambda value: value or "both"),
    ("valign", "tbody td tfoot th thead tr", "vertical-align", str),
    ("bgcolor", "col table tbody td tfoot th thead tr", "background-color", _colour),
    ("border", "table", "-cell-border", lambda value: value or "1"),
    ("cellpadding", "table", "-cell-padding", str),
    ("cellspacing", "table", "border-spacing", str),
    ("width", "col colgroup hr img svg table td th", "width", str),
    ("height", "img svg", "height", str),
)
HINTS = {(name, row[0]): row[2:] for row in _ROWS for name in row[1].split()}
_HINTING = {"hidden", "dir", "lang", "xml:lang", *(row[0] for row in _ROWS)}


def hints(tag: Tag) -> tuple[Hint, ...]:
    if _HINTING.isdisjoint(tag.attrs):
        return ()
    found = []
    for attribute, value in tag.attrs.items():
        if attribute == "hidden" and value.lower() != "until-found":
            found.append(("display", "none"))
        elif attribute == "dir" and value.lower() in ("ltr", "rtl", "auto"):
            found.append(("direction", value))
            if tag.name != "bdo":
                found.append(("unicode-bidi", "isolate"))
        elif attribute in ("lang", "xml:lang") and value.strip():
            found.append(("-language", value[:_LONGEST]))
        elif hint := HINTS.get((tag.name, attribute)):
            found.append((hint[0], hint[1](value.strip()[:_LONGEST])))
    return tuple(found)
