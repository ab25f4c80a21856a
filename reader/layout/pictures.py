"""How large a picture is shown, and what stands in for one that cannot be."""

from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import Picture, Text
from reader.style.style import Style

_CSS_FONT_SIZE = 16  # authors size pictures to suit text of this size
_TALLEST_IN_A_LINE = 2.5  # ems


class SizedPicture(NamedTuple):
    reference: str
    start: int
    style: Style
    width: int
    height: int
    stands_alone: bool
    """Too large to sit in a line of text."""


def size_picture(picture: Picture, room: int, geometry: Geometry) -> SizedPicture | Text:
    """The picture scaled to suit the text and to fit the page, or else its `alt` text."""
    tag, style = picture.tag, picture.style
    reference = picture.key
    if reference is None or (natural := geometry.picture_size(reference)) is None:
        alt = " ".join(tag.attrs.get("alt", "").split())
        alt_style = style._replace(italic=True, preformatted=False)
        return Text(alt and f"[{alt}]", picture.start, alt_style, added=True)
    width, height = natural
    # The author's size is a box to fit into: a picture is never distorted.
    wanted = ((tag.number("width"), width), (tag.number("height"), height))
    scale = min((size / own for size, own in wanted if size and size > 0), default=1.0)
    scale = min(scale * geometry.em / _CSS_FONT_SIZE, room / width, geometry.depth / height)
    width, height = max(round(width * scale), 1), max(round(height * scale), 1)
    stands_alone = height > min(_TALLEST_IN_A_LINE * geometry.em, geometry.depth / 2)
    return SizedPicture(reference, picture.start, style, width, height, stands_alone)
