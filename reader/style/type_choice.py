"""The author's fonts and sizes, as the reader gets them.

Running text is always the user's size, whatever the author asked for; the rest keeps in proportion.
"""

import re
from collections.abc import Callable

from reader.style.style import FontFile, Scale, Style
from reader.style.values import CSS_EM, Length

_RUNNING_TEXT = (11.5, 19.0)  # CSS pixels; anything in this range is taken for running text
_PARAGRAPH_TEXT = (9.0, 21.5)  # the same, on a `p`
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
    wanted: Length, name: str, parent: Style, *, block: bool, heading: bool
) -> tuple[float, Scale]:
    """The size as a multiple of the user's, and the author's scale inside the element."""
    pixels = css_pixels(wanted, parent.scale)
    scale = parent.scale._replace(own=pixels)
    if name in ("html", "body"):
        return 1.0, scale._replace(root=pixels) if name == "html" else scale
    if name == "p" and wanted == scale.every_paragraph:
        return parent.type.size, scale
    factor = pixels / parent.scale.own
    leaves_unit = parent.scale.own < _RUNNING_TEXT[0] and parent.type.size == 1 and factor > 1
    if wanted.unit in ("em", "%") and (heading or not leaves_unit):
        size = parent.type.size * factor
    else:
        size = pixels / scale.running_text
        least, most = _PARAGRAPH_TEXT if name == "p" else _RUNNING_TEXT
        if heading:
            size = max(size, 1.0)
        elif least <= pixels <= most and (name == "p" or size < _NEAR_ENOUGH):
            size = 1.0
    least, most = _BLOCK_SIZES if block else _INLINE_SIZES
    return round(min(max(size, least), most), 3), scale
