"""A forgiving scan of the XML in packages and SVG. It never expands a declared entity.

Real books have bare `&`, HTML's entities and undeclared prefixes, all fatal to an XML parser.
The HTML lexer will not do either: it folds case, which matters in SVG.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

# Every branch consumes what it has scanned, even at the end of the text, so time is linear.
_TOKEN = re.compile(
    r"""<(/?)([^\s<>/!?]++)((?:[^<>"']++|"[^"]*+"?|'[^']*+'?)*+)>?"""
    r"|<!\[CDATA\[(.*?)(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|<[!?][^<>]*+>?|([^<]++|<)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")


class Start(NamedTuple):
    name: str
    attributes: dict[str, str]
    empty: bool


class End(NamedTuple):
    name: str


def xml_tokens(text: str) -> Iterator[Start | End | str]:
    for found in _TOKEN.finditer(text):
        closes, name = found.group(1, 2)
        if closes:
            yield End(name)
        elif name:
            start, end = found.span(3)
            empty = text.endswith("/", start, end)
            pairs = _ATTRIBUTE.findall(text, start, end - empty)
            yield Start(name, {key: unescape(a or b or c) for key, a, b, c in pairs}, empty)
        elif found[4] or found[5]:
            yield found[4] or unescape(found[5])


def local(name: str) -> str:
    """A name without its prefix, in lower case."""
    return name.rpartition(":")[2].lower()
