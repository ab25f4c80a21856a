"""The attribute-state stack: an opening tag pushes a changed copy, and its end pops it."""

from typing import Any, NamedTuple

from reader.budget import Budget, Memo
from reader.markup.tags import Tag
from reader.style.attributes import attribute_changes
from reader.style.defaults import Changes, default_changes
from reader.style.style import Style

_NOT_INHERITED: Changes = {"display": "inline", "space_before": 0.0, "space_after": 0.0}


class Frame(NamedTuple):
    """Linked and immutable: `parent` is the stack after a pop, and any frame is a snapshot."""

    style: Style
    block: Style
    """The style of the nearest block, which lays out the text in this frame."""
    parent: Any  # a Frame, or None for the root


ROOT = Frame(Style(), Style(), None)


class StateStack:
    """Works out frames, at the cost of one look-up for a tag met before in the same context."""

    def __init__(self) -> None:
        self._budget = Budget(256 * 1024)
        self._styles: dict[tuple[Style, Tag], Style] = {}
        self._interned: Memo[Style, Style] = Memo(lambda style: style, self._budget)

    def push(self, top: Frame, tag: Tag) -> Frame:
        style = self._styles.get((top.style, tag)) or self._derive(top.style, tag)
        return Frame(style, style if style.display == "block" else top.block, top)

    def _derive(self, parent: Style, tag: Tag) -> Style:
        if parent.display == "none":
            return parent
        changes = _NOT_INHERITED | default_changes(tag.name, parent) | attribute_changes(tag)
        style = self._interned[parent._replace(**changes)]
        return self._budget.store(self._styles, (parent, tag), style, 2 * len(tag.raw_attrs))
