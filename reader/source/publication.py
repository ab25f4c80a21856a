"""The one shape that every format's module gives its file."""

from html import escape
from typing import NamedTuple

from reader.source.resources import Resources
from reader.source.section import Section


class Publication(NamedTuple):
    sections: list[Section]
    resources: Resources
    title: str = ""
    author: str = ""
    language: str = ""
    right_to_left: bool = False
    """Whether the pages progress that way."""
    navigation: tuple[Section, ...] = ()
    """Files that list the contents, best first."""
    cover: str | None = None
    """The key of the cover picture."""
    link_bases: tuple[str, ...] = ()
    """Keys that a link from outside the book may be relative to."""
    is_page: bool = False
    """Whether this is one file of markup, and so may be a saved web page."""
    fonts: tuple[tuple[str, int], ...] = ()
    """The key and size of each file that is named as a font."""


def picture_page(reference: str, alt: str, *, enlarge: bool = False) -> str:
    """Markup for a picture on a page of its own. Layout fits any width to the screen."""
    width = ' width="8192"' if enlarge else ""
    picture = f'<img src="{escape(reference)}" alt="{escape(alt)}"{width}>'
    return f'<div style="text-align:center;page-break-after:always">{picture}</div>'
