"""CSS values. Each reader takes one tinycss2 token, and raises ValueError if it is not its kind."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import tinycss2
from tinycss2 import color3

T = TypeVar("T")
Token = Any

CSS_EM = 16
"""Pixels. Authors choose their lengths to suit text of this size."""

_LARGEST_NUMBER = 1e6
# unit: (what it is kept as, how many of those it is)
_UNITS = {
    **{unit: (unit, 1.0) for unit in ("em", "rem", "px")},
    **dict.fromkeys(("ex", "ch"), ("em", 0.5)),
    **{"pt": ("px", 4 / 3), "pc": ("px", 16), "in": ("px", 96), "cm": ("px", 37.8)},
    **{"mm": ("px", 3.78), "vw": ("%", 1), "vh": ("px", 7)},
}


class Length(NamedTuple):
    amount: float
    unit: str
    """`px`, `em`, `rem`, `%` or `auto`."""


class Call(NamedTuple):
    """In `content`: `attr` with a name, or `counter` with a list style."""

    function: str
    argument: str


ZERO = Length(0, "px")
AUTO = Length(0, "auto")
TRANSPARENT = -1


def tokens_of(text: str) -> list[Token]:
    found = tinycss2.parse_component_value_list(text, skip_comments=True)
    return [token for token in found if token.type != "whitespace"]


def word(token: Token) -> str:
    """An identifier in lower case, or nothing."""
    return str(token.lower_value) if token.type == "ident" else ""


def keyword(meanings: Mapping[str, T]) -> Callable[[Token], T]:
    """A reader of keywords. A key may hold several, with spaces between."""
    table = {name: meaning for names, meaning in meanings.items() for name in names.split()}

    def read(token: Token) -> T:
        if word(token) not in table:
            raise ValueError(token)
        return table[word(token)]

    return read


def either(*readers: Callable[[Token], Any]) -> Callable[[Token], Any]:
    def read(token: Token) -> Any:
        for reader in readers[:-1]:
            try:
                return reader(token)
            except ValueError:
                continue
        return readers[-1](token)

    return read


def length(token: Token) -> Length:
    """A bare number is in pixels, as old pages expect."""
    if token.type == "dimension" and token.lower_unit in _UNITS:
        unit, scale = _UNITS[token.lower_unit]
    elif token.type in ("number", "percentage"):
        unit, scale = "px" if token.type == "number" else "%", 1
    elif word(token) in ("auto", "none"):
        return AUTO
    else:
        raise ValueError(token)
    return Length(min(max(token.value, -_LARGEST_NUMBER), _LARGEST_NUMBER) * scale, unit)


def grey(token: Token) -> int:
    """A colour's lightness on white, from 0 to 255, or TRANSPARENT."""
    colour = color3.parse_color(token)
    if colour is None and token.type == "function":  # the newer syntax; 2 ms to import
        from tinycss2 import color4

        newer = color4.parse_color(token)
        if newer and newer.space in ("srgb", "hsl", "hwb"):
            colour = tuple(newer.to("srgb"))
    if not isinstance(colour, tuple):
        raise ValueError(token)
    red, green, blue, alpha = (min(max(part or 0, 0), 1) for part in colour)
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    return round(255 * (luma * alpha + 1 - alpha)) if alpha else TRANSPARENT


def url(token: Token) -> str | None:
    if token.type == "function" and token.lower_name == "url":
        token = next((part for part in token.arguments if part.type == "string"), token)
    return str(token.value) if token.type in ("url", "string") else None
