"""How each element looks unless the document says otherwise: one row for each."""

from collections.abc import Callable
from typing import Any

from reader.style.style import Style

Changes = dict[str, Any]
"""New values for some of a Style's fields."""

_PARAGRAPH_SPACE = 0.6
_BULLETS = ("disc", "circle", "square")


def _block(before: float = 0.0, after: float | None = None, **more: Any) -> Changes:
    after = before if after is None else after
    return {"display": "block", "space_before": before, "space_after": after, **more}


def _heading(size: float, before: float, **more: Any) -> Changes:
    return _block(before, 0.4 + size / 4, size=size, bold=True, heading=True, **more)


def _scaled(parent: Style, factor: float) -> float:
    return round(min(max(parent.size * factor, 0.6), 3.0), 3)


def _script(parent: Style, rise: float) -> Changes:
    total = min(max(parent.rise + rise * parent.size, -0.4), 0.7)
    return {"size": _scaled(parent, 0.7), "rise": round(total, 3)}


def _inset(parent: Style, start: float, end: float = 0.0) -> Changes:
    return {"inset_start": parent.inset_start + start, "inset_end": parent.inset_end + end}


def _list(parent: Style, list_style: str, gutter: float) -> Changes:
    space = 0.0 if parent.list_depth else _PARAGRAPH_SPACE
    depth = parent.list_depth + 1
    return _block(space, list_style=list_style, list_depth=depth, **_inset(parent, gutter))


def _code(parent: Style) -> Changes:
    return {} if parent.family == "mono" else {"family": "mono", "size": _scaled(parent, 0.85)}


_ROWS: dict[str, Changes | Callable[[Style], Changes]] = {
    "datalist iframe noembed script style template title": {"display": "none"},
    "article aside body details dialog div fieldset footer form header hgroup html": _block(),
    "legend main nav optgroup option search section": _block(),
    "p dl": _block(_PARAGRAPH_SPACE),
    "address": _block(_PARAGRAPH_SPACE, italic=True),
    "center": _block(align="center"),
    "h1": _heading(1.7, 1.6),
    "h2": _heading(1.35, 1.6),
    "h3": _heading(1.15, 1.2),
    "h4": _heading(1.0, 1.0),
    "h5 h6": _heading(1.0, 1.0, italic=True),
    "hr figure": _block(0.8),
    "caption figcaption": lambda parent: _block(0.3, align="center", size=_scaled(parent, 0.9)),
    "blockquote": lambda parent: _block(0.8, **_inset(parent, 1.5, 1.5)),
    "listing plaintext pre textarea xmp": lambda parent: _block(
        0.8, preformatted=True, align="start", **_code(parent)
    ),
    "dir menu ul": lambda parent: _list(parent, _BULLETS[parent.list_depth % 3], 1.4),
    "ol": lambda parent: _list(parent, "decimal", 1.9),
    "li": _block(0.15),
    "dt summary": _block(0.4, 0.0, bold=True, heading=True),
    "dd": lambda parent: _block(0.0, 0.3, **_inset(parent, 1.5)),
    "table": _block(_PARAGRAPH_SPACE, align="start"),
    "tr": _block(0.2),
    "b strong th": {"bold": True},
    "cite dfn i var": {"italic": True},
    "em": lambda parent: {"italic": not parent.italic},
    "ins mark u": {"underline": True},
    "del s strike": {"strike": True},
    "code kbd samp tt": _code,
    "big": lambda parent: {"size": _scaled(parent, 1.2)},
    "small rp rt": lambda parent: {"size": _scaled(parent, 0.83)},
    "sup": lambda parent: _script(parent, 0.36),
    "sub": lambda parent: _script(parent, -0.16),
}
_DEFAULTS = {name: row for names, row in _ROWS.items() for name in names.split()}


def default_changes(name: str, parent: Style) -> Changes:
    row = _DEFAULTS.get(name, {})
    return row(parent) if callable(row) else row
