"""Character references, such as `&amp;` and `&#8217;`."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5

LONGEST = 40
_REFERENCE = re.compile(r"&(?:#[0-9]{1,32}|#[xX][0-9a-fA-F]{1,32}|[a-zA-Z][a-zA-Z0-9]{1,31});?")


@lru_cache(maxsize=512)
def _meaning(reference: str) -> str:
    return html.unescape(reference)


def decode_text(source: str) -> str:
    return _REFERENCE.sub(lambda found: _meaning(found[0]), source) if "&" in source else source


def decode_attribute(source: str) -> str:
    """Like `decode_text`, but a query such as `?a=1&copy=2` stays as it is."""

    def meaning(found: re.Match[str]) -> str:
        name = found[0][1:]
        is_query = not name.endswith(";") and source.startswith("=", found.end())
        return (
            _meaning(found[0]) if name[0] == "#" or (name in html5 and not is_query) else found[0]
        )

    return _REFERENCE.sub(meaning, source) if "&" in source else source


def decoded_offsets(source: str, start: int) -> Iterator[int]:
    """For each character of `decode_text(source)`, its offset, if `source` stands at `start`."""
    done = 0
    for found in _REFERENCE.finditer(source):
        yield from range(start + done, start + found.start())
        yield from [start + found.start()] * len(_meaning(found[0]))
        done = found.end()
    yield from range(start + done, start + len(source))
