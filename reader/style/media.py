"""Media queries, answered for a screen of the page's size."""

import re
from collections.abc import Callable
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from reader.style.values import CSS_EM

_SIZE = re.compile(
    r"(min-|max-)?(?:device-)?(width|height)\s*(:|[<>]=?)\s*([0-9]*\.?[0-9]+)(px|r?em|pt|)"
)
_UNIT_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "em": CSS_EM, "rem": CSS_EM}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "min-": ge,
    "max-": le,
    ":": eq,
    "<": lt,
    "<=": le,
    ">": gt,
    ">=": ge,
}
_ALWAYS = ("all", "screen", "monochrome", "prefers-color-scheme:light", "scripting:none")


class Medium(NamedTuple):
    """The font size plays no part, so changing it never hides text or calls for a new skim."""

    width: int
    height: int

    def matches(self, queries: str) -> bool:
        return not queries.strip() or any(map(self._query, queries.lower().split(",")))

    def _query(self, query: str) -> bool:
        query = query.strip().removeprefix("only ")
        if query.startswith("not "):
            return not self._query(query[4:].replace("not ", ""))
        return all(self._test(test.strip("() \t\r\n")) for test in re.split(r"\band\b", query))

    def _test(self, test: str) -> bool:
        if found := _SIZE.fullmatch(test):
            bound, axis, sign, amount, unit = found.groups()
            compare = _COMPARISONS[bound or sign]
            return compare(getattr(self, axis), float(amount) * _UNIT_PIXELS[unit])
        shape = "landscape" if self.width > self.height else "portrait"
        return "".join(test.split()) in (*_ALWAYS, f"orientation:{shape}")
