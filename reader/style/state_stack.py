"""The attribute-state stack: an opening tag pushes a changed copy, and its end pops it."""

from typing import Any, NamedTuple

from reader.limits import SELECTORS, STYLE_SHEET_BYTES, STYLE_SHEETS
from reader.markup.tags import Tag
from reader.style.cascade import Cascade, Look, Outcome, ReadySheet, Situation
from reader.style.matching import Context
from reader.style.selectors import Element
from reader.style.style import Style

_new = tuple.__new__  # twice as quick as calling a NamedTuple


class Frame(NamedTuple):
    """An open element. Linked and immutable, so one pointer saves the whole stack."""

    look: Look
    block: Style
    """The style of the nearest block, which lays out the text in this frame."""
    parent: Any  # a Frame, or None for the root
    tag: Tag
    earlier: int
    """How many siblings came before it."""
    following: Situation
    depth: int


class StackState(NamedTuple):
    top: Frame
    situation: Situation
    children: int
    """How many the top element has had so far."""


class StateStack:
    def __init__(self, cascade: Cascade, state: StackState | None) -> None:
        start = cascade.start
        root = Frame(Look(start.parent), start.parent, None, Tag(""), 0, start, 0)
        self.top, self.situation, self.children = state or StackState(root, start, 0)
        self.style = self.top.look.style
        self._cascade = cascade
        self._known = cascade.outcomes.get

    def state(self) -> StackState:
        return StackState(self.top, self.situation, self.children)

    def outcome(self, tag: Tag) -> Outcome:
        """What a tag would match if it came next."""
        situation, earlier = self.situation, self.children
        known = self._known((situation, tag, earlier > 0))
        if not known and tag.name == "a":  # most links are met once
            tag = self._cascade.stand_in(tag, situation.sheets)
            known = self._known((situation, tag, earlier > 0))
        return known or self._cascade.meet(situation, tag, earlier, self.top.tag)

    def without_labels(self, markup: str) -> str:
        """Markup that would be styled alike from here on gives the same."""
        return self._cascade.labels(self.situation.sheets).blanked(markup)

    def push(self, tag: Tag) -> Look:
        top, situation, earlier = self.top, self.situation, self.children
        if self.style.display == "none":  # nothing inside can show, so nothing is matched
            look, following = top.look, situation
        else:
            known = self._known((situation, tag, earlier > 0))
            look, self.situation, following = known or self.outcome(tag)
        style = self.style = look.style
        block = style if style.display == "block" else top.block
        self.top = _new(Frame, (look, block, top, tag, earlier, following, top.depth + 1))
        self.children = 0
        return look

    def pop(self) -> None:
        top = self.top
        self.top, self.situation, self.children = top.parent, top.following, top.earlier + 1
        self.style = self.top.look.style

    @property
    def takes_sheets(self) -> bool:
        sheets = self.situation.sheets
        return (
            len(sheets) < STYLE_SHEETS
            and sum(each.selectors for each in sheets) < SELECTORS
            and sum(each.sheet.length for each in sheets) < 2 * STYLE_SHEET_BYTES
        )

    def add_sheet(self, sheet: ReadySheet) -> None:
        """It styles what follows. The open elements keep their styles, but count as ancestors."""
        if sheet in self.situation.sheets:
            return

        def joined(old: Situation, context: Context) -> Situation:
            sheets = (*old.sheets, sheet)
            return self._cascade.situation(
                old.parent, old.context.merged(context), sheets, old.names_seen
            )

        frames, context = [], Context((sheet.waiting,))
        while self.top.parent:
            frames.append(self.top)
            self.top = self.top.parent
        for frame in reversed(frames):
            met = context.meet(Element(frame.tag, frame.earlier, not frame.earlier))
            following = joined(frame.following, met.following)
            self.top, context = frame._replace(parent=self.top, following=following), met.inside
        self.situation = joined(self.situation, context)
