"""How large a picture is shown, and what stands in for one that cannot be."""

from typing import NamedTuple

from reader.layout.geometry import Geometry
from reader.layout.objects import Picture, Text, alt_text
from reader.style.style import Style
from reader.style.values import CSS_EM

_TALLEST_IN_A_LINE = 2.5  # ems


class SizedPicture(NamedTuple):
    key: str
    start: int
    style: Style
    width: int
    height: int
    stands_alone: bool
    """Too large to sit in a line of text."""


SizedPiece = Text | SizedPicture


def size_picture(
    picture: Picture, room: tuple[int, int], geometry: Geometry
) -> SizedPicture | Text:
    """The picture scaled to suit the text and to fit the page, or else its `alt` text."""
    key, alt, start, style = picture
    natural = geometry.assets.picture_size(key)
    if natural is None:
        return alt_text(alt.strip() or "picture", start, style)
    width, height = natural
    across, down = geometry.turned((geometry.measure, geometry.depth))
    # The author's size is a box to fit into: a picture is never distorted.
    wanted = []
    if style.width:
        wanted.append(geometry.pixels(style.width, across) / width)
    if style.height:
        wanted.append((style.height.ems * geometry.em or style.height.share * down) / height)
    scale = min((each for each in wanted if each > 0), default=geometry.em / CSS_EM)
    if style.max_width and (most := geometry.pixels(style.max_width, across)) > 0:
        scale = min(scale, most / width)
    if style.max_height and style.max_height.ems > 0:
        scale = min(scale, style.max_height.ems * geometry.em / height)
    width, height = geometry.turned(natural)
    scale = min(scale, room[0] / width, max(room[1], geometry.depth // 2) / height)
    width, height = max(round(width * scale), 1), max(round(height * scale), 1)
    stands_alone = height > min(_TALLEST_IN_A_LINE * geometry.em, geometry.depth / 2)
    return SizedPicture(key, start, style, width, height, stands_alone)
