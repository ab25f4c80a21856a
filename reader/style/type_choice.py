"""The author's fonts and sizes, as the reader gets them.

Running text is always the user's size, whatever the author asked for; the rest keeps in proportion.
"""

import re
from collections.abc import Callable

from reader.style.style import FontFile, Scale, Style
from reader.style.values import CSS_EM, Length

_RUNNING_TEXT = (11.5, 19.0)  # CSS pixels; anything in this range is taken for running text
_PARAGRAPH_TEXT = (9.0, 20.0)  # the same, on a `p`
_TEXT_HOLDERS = ("article", "div", "li", "main", "p", "section", "table", "td", "ul", "ol")
_NEAR_ENOUGH = 1.15
_BLOCK_SIZES = (0.8, 2.2)
_INLINE_SIZES = (0.65, 3.0)
_GENERIC_FAMILIES = (
    ("mono", re.compile("mono(?!type)|courier|consol|menlo|monaco")),
    ("sans", re.compile("sans|arial|helvetica|verdana|tahoma|segoe|system-ui")),
    ("serif", re.compile("serif|times|georgia|garamond|palatino")),
)

Embedded = Callable[[str], tuple[FontFile, ...]]
"""Gives the document's own files for a family name."""


def choose_family(
    names: tuple[str, ...], embedded: Embedded
) -> tuple[str | None, tuple[FontFile, ...]]:
    """The first name that says what kind of font is meant, and the first that is embedded."""
    kinds = (kind for name in names for kind, known in _GENERIC_FAMILIES if known.search(name))
    return next(kinds, None), next(filter(None, map(embedded, names)), ())


def css_pixels(size: Length, parent: Scale) -> float:
    unit = {"px": 1, "em": parent.own, "%": parent.own / 100, "rem": parent.root}[size.unit]
    return min(max(size.amount * unit, 1), 1000)


def scale_for_body(body: Scale, paragraph: Length | None) -> Scale:
    """Learn the size of running text from the body, and from what a plain `p` would be given."""
    paragraph = paragraph if paragraph and paragraph.amount > 0 else None
    text = css_pixels(paragraph, body) if paragraph else body.own
    # A tiny size on the body is only a convenient unit for other sizes.
    plausible = paragraph or text >= _RUNNING_TEXT[0]
    return body._replace(running_text=text if plausible else CSS_EM, every_paragraph=paragraph)


def choose_size(
    wanted: Length, name: str, parent: Style, *, block: bool, heading: bool, exact: bool
) -> tuple[float, Scale]:
    """The size as a multiple of the user's, and the author's scale inside the element.

    An `exact` size is from the user's own sheet.
    """
    pixels = css_pixels(wanted, parent.scale)
    scale = parent.scale._replace(own=pixels)
    if name == "html":
        scale = scale._replace(root=pixels)
    is_relative = wanted.unit in ("em", "%")
    relative_size = parent.type.size * pixels / parent.scale.own
    if exact:
        return min(max(relative_size if is_relative else pixels / CSS_EM, 0.3), 5), scale
    if name in ("html", "body"):
        size = 1.0
    elif name == "p" and wanted == scale.every_paragraph:
        size = parent.type.size
    elif heading:
        size = relative_size if is_relative else max(pixels / scale.running_text, 1)
    elif _is_running_text(pixels, name, parent, is_relative=is_relative):
        size = 1.0
    else:
        size = relative_size if is_relative else pixels / scale.running_text
    least, most = _BLOCK_SIZES if block else _INLINE_SIZES
    return round(min(max(size, least), most), 3), scale


def _is_running_text(pixels: float, name: str, parent: Style, *, is_relative: bool) -> bool:
    """Converters and word processors put the size of running text on every paragraph or span."""
    if is_relative and (name not in _TEXT_HOLDERS or parent.type.size != 1):
        return False
    if name == "p":
        return _PARAGRAPH_TEXT[0] <= pixels <= _PARAGRAPH_TEXT[1]
    is_near = is_relative or pixels < _NEAR_ENOUGH * parent.scale.running_text
    return is_near and _RUNNING_TEXT[0] <= pixels <= _RUNNING_TEXT[1]
