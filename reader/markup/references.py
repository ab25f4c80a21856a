"""Source text to characters: line ends, NUL, and references such as `&amp;` and `&#8217;`."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5

LONGEST = 40  # but for a number padded with zeros
_REFERENCE_PATTERN = r"&(?:#[0-9]+|#[xX][0-9a-fA-F]+|[a-zA-Z][a-zA-Z0-9]{1,31});?"
_REFERENCE = re.compile(_REFERENCE_PATTERN)
_CHANGES_LENGTH = re.compile(rf"{_REFERENCE_PATTERN}|\r\n|\0")


@lru_cache(maxsize=512)
def _meaning(reference: str) -> str:
    if reference[1] != "#":
        return html.unescape(reference)
    digits = reference.strip("&#;").lower()
    # Eight digits are already out of range, and `int` refuses thousands.
    code = int(digits.lstrip("x0")[:8] or "0", 16 if digits[0] == "x" else 10)
    # The library drops control characters and noncharacters, which HTML keeps.
    return html.unescape(f"&#{code};") or chr(code)


def normalise_newlines(source: str) -> str:
    return source.replace("\r\n", "\n").replace("\r", "\n") if "\r" in source else source


def decode_literal(source: str) -> str:
    """The characters of a comment, doctype or attribute, leaving references as they are."""
    return normalise_newlines(source).replace("\0", "\ufffd")


def decode_token(source: str) -> str:
    """The characters of a TEXT token, as HTML's tokenizer gives them."""
    text = normalise_newlines(source)
    return _REFERENCE.sub(lambda found: _meaning(found[0]), text) if "&" in text else text


def decode_text(source: str) -> str:
    """The characters that a TEXT token shows. Browsers leave NUL out."""
    return decode_token(source).replace("\0", "")


def decode_attribute(source: str) -> str:
    """Like `decode_text`, but a query such as `?a=1&copy=2` stays as it is."""
    text = decode_literal(source)
    return _REFERENCE.sub(_meaning_in_attribute, text) if "&" in text else text


def _meaning_in_attribute(found: re.Match[str]) -> str:
    name = found[0][1:]
    is_query = not name.endswith(";") and found.string.startswith("=", found.end())
    return _meaning(found[0]) if name[0] == "#" or (name in html5 and not is_query) else found[0]


def decoded_offsets(source: str, start: int) -> Iterator[int]:
    """For each character of `decode_text(source)`, its offset, if `source` stands at `start`."""
    done = 0
    for found in _CHANGES_LENGTH.finditer(source):
        yield from range(start + done, start + found.start())
        yield from [start + found.start()] * len(decode_text(found[0]))
        done = found.end()
    yield from range(start + done, start + len(source))
