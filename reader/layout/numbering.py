"""List counters, and the markers that show them."""

from typing import NamedTuple

_BULLETS = {"disc": "•", "circle": "◦", "square": "▪", "none": ""}
_NUMERALS = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


class Counter(NamedTuple):
    upcoming: int
    step: int


def marker_text(list_style: str, number: int) -> str:
    """A number that a style cannot write is decimal, as in CSS."""
    if list_style in _BULLETS:
        return _BULLETS[list_style]
    if list_style.endswith("alpha") and number > 0:
        text = _alphabetic(number)
    elif list_style.endswith("roman") and 0 < number < 4000:
        text = _roman(number)
    else:
        text = str(number)
    return (text.upper() if list_style.startswith("upper") else text) + "."


def _alphabetic(number: int) -> str:
    letters = ""
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("a") + letter) + letters
    return letters


def _roman(number: int) -> str:
    numerals = ""
    for value, numeral in _NUMERALS:
        count, number = divmod(number, value)
        numerals += numeral * count
    return numerals
