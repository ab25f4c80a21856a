"""A vertical page is laid out on its side, so the sides that an author names are renamed."""

import re

from reader.style.properties import Declared

_IN_LAYOUT = {"top": "left", "right": "top", "bottom": "right", "left": "bottom"}
_SIDE = r"^(margin|padding|border)-(top|right|bottom|left)"


def on_its_side(declared: Declared) -> Declared:
    return {re.sub(_SIDE, _renamed, name): value for name, value in declared.items()}


def _renamed(found: re.Match[str]) -> str:
    return f"{found[1]}-{_IN_LAYOUT[found[2]]}"
