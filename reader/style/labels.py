"""Labels: the attributes that name an element or a link's target, and seldom style anything.

They make each link and anchor a tag of its own. Blanked, like tags are seen to be alike.
"""

import re
from collections.abc import Iterable

from reader.style.sheet import Sheet

_LABELS = ("href", "id", "name", "title")
_ATTRIBUTE = re.compile(r"""\s([\w:-]++)\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s>]*+)""")
_ID = re.compile(r"#([\w\\-]++)")
_COMPARED = re.compile(r"\[([^\[\]=]*+)=")


class Labels:
    """Those that no selector in some sheets could tell apart."""

    def __init__(self, sheets: Iterable[Sheet]) -> None:
        selectors = "\n".join(rule.selectors for sheet in sheets for rule in sheet.rules)
        compared = " ".join(_COMPARED.findall(selectors)).lower()
        self._ids = set(_ID.findall(selectors))
        if any("\\" in name for name in self._ids):  # an escape may stand for any letter
            compared += " id"
        self._names = {name for name in _LABELS if name not in compared and "\\" not in compared}
        self.size = sum(100 + len(name) for name in self._ids)

    def blanked(self, markup: str) -> str:
        """With as many NULs in place of each one's value."""
        return _ATTRIBUTE.sub(self._blanked, markup)

    def _blanked(self, found: re.Match[str]) -> str:
        whole, name, value = found.group(0, 1, 2)
        if name not in self._names or ">" in value or (name == "id" and self._may_select(value)):
            return whole
        return whole.removesuffix(value).ljust(len(whole), "\0")

    def _may_select(self, value: str) -> bool:
        return value.strip("\"'") in self._ids or "&" in value or not value.isascii()
