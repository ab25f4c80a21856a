"""Labels: the attributes that name an element or a link's target, and seldom style anything.

They make each link and anchor a tag of its own. Blanked, like tags are seen to be alike.
"""

import re
from collections.abc import Iterable

from reader.markup.tags import Tag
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

    def apart_from(self, tag: Tag) -> tuple[object, ...]:
        """The same for all the tags that differ only in their labels' values."""
        attrs, is_label = tag.attrs.items(), self._is_label
        return tag.name, *[
            name if is_label(name, value) else (name, value) for name, value in attrs
        ]

    def _blanked(self, found: re.Match[str]) -> str:
        whole, name, value = found.group(0, 1, 2)
        if ">" in value or not self._is_label(name, value.strip("\"'")):
            return whole
        return whole.removesuffix(value).ljust(len(whole), "\0")

    def _is_label(self, name: str, value: str) -> bool:
        if name == "id" and (value in self._ids or "&" in value or not value.isascii()):
            return False
        return name in self._names
