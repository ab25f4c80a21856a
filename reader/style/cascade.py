"""The cascade: which sheets are in force, and the style that they give an element."""

from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from reader.budget import Budget
from reader.markup.tags import Tag
from reader.style.attributes import Hint, hints
from reader.style.computed import compute
from reader.style.defaults import DEFAULT_SHEET
from reader.style.labels import Labels
from reader.style.matching import Context, Match, Waiting
from reader.style.media import Medium
from reader.style.properties import (
    Declarations,
    Declared,
    language_tag,
    read_declarations,
    read_value,
)
from reader.style.selectors import Element
from reader.style.sheet import Sheet
from reader.style.style import INHERITED, FontFile, Style, Type
from reader.style.type_choice import scale_for_body
from reader.style.vertical import on_its_side

_PARAGRAPH = Element(Tag("p"), 1, False)
_handed_down = attrgetter(*(name for name in INHERITED if name != "cell"))
_MEMO_BYTES = 768 * 1024
_SHEET_BYTES, _SELECTOR_BYTES = 2000, 600


class Options(NamedTuple):
    """All the settings that affect styles. Checkpoints hold until one of them changes."""

    medium: Medium
    author_styles: bool = True
    user_css: str = ""
    language: str = ""
    """The publication's, for text that declares none."""


class ReadySheet:
    """A sheet with its selectors filed and its fonts found."""

    def __init__(self, sheet: Sheet, fonts: dict[str, tuple[FontFile, ...]]) -> None:
        self.sheet = sheet
        self.fonts = fonts
        self.waiting = Waiting.for_sheet(sheet)
        self.selectors = self.waiting.count()
        self.size = _SHEET_BYTES + _SELECTOR_BYTES * self.selectors + 2 * sheet.length
        """About how much memory it holds."""


_DEFAULT = ReadySheet(Sheet(DEFAULT_SHEET, Medium(0, 0)), {})


def _read_common_defaults() -> None:
    """Once a process, rather than on the way to its first page, which needs most of them."""
    for name in ("html", "meta", "body", "div", "p", "h1", "a", "img", "b", "li", "table", "td"):
        for match in Context((_DEFAULT.waiting,)).meet(Element(Tag(name), 0, True)).matches:
            _ = match.rule.declarations


_read_common_defaults()


class Situation:
    """All that decides the style of whatever element comes next, apart from the element itself.

    Equal situations are usually one object, so that a memo can find them by identity.
    """

    __slots__ = ("asks_for_types", "context", "names_seen", "parent", "sheets")

    def __init__(
        self,
        parent: Style,
        context: Context,
        sheets: tuple[ReadySheet, ...],
        names_seen: frozenset[str],
    ) -> None:
        self.parent = parent
        self.context = context
        self.sheets = sheets
        self.asks_for_types = bool(sheets) and any(each.sheet.asks_for_types for each in sheets)
        self.names_seen = names_seen
        """Of the earlier siblings."""


class Look(NamedTuple):
    """An element's style, and those of its pseudo-elements that show anything."""

    style: Style
    before: Style | None = None
    after: Style | None = None
    first_letter: Style | None = None


class Outcome(NamedTuple):
    look: Look
    inside: Situation
    following: Situation


class Cascade:
    """Memoised twice. A tag met before in the same situation costs one look-up; a new tag that
    matches the same rules as an old one, as most links do, costs only the matching."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._user = Sheet(options.user_css, options.medium)
        self._budget = Budget(_MEMO_BYTES)
        self._situations: dict[tuple[object, ...], Situation] = {}
        self._parents: dict[object, Style] = {}
        self._looks: dict[tuple[object, ...], tuple[Look, Style]] = {}
        self._labels: dict[tuple[ReadySheet, ...], Labels] = {}
        self._stand_ins: dict[tuple[object, ...], Tag] = {}
        self.outcomes: dict[tuple[Situation, Tag, bool], Outcome] = {}
        """By situation, tag and whether it has earlier siblings."""
        root = Style(Type(language=language_tag(options.language)))
        always = (_DEFAULT.waiting, Waiting.for_sheet(self._user))
        self.start = self.situation(root, Context(always), ())

    def release(self) -> None:
        """Drop the memos, and with them their hold on sheets."""
        self._budget.release()

    def situation(
        self,
        parent: Style,
        context: Context,
        sheets: tuple[ReadySheet, ...],
        names_seen: frozenset[str] = frozenset(),
    ) -> Situation:
        key = (parent, context, sheets, names_seen)
        return self._situations.get(key) or self._budget.store(
            self._situations, key, Situation(*key), 300
        )

    def labels(self, sheets: tuple[ReadySheet, ...]) -> Labels:
        if (labels := self._labels.get(sheets)) is None:
            labels = Labels([_DEFAULT.sheet, self._user, *(each.sheet for each in sheets)])
            self._budget.store(self._labels, sheets, labels, labels.size)
        return labels

    def stand_in(self, tag: Tag, sheets: tuple[ReadySheet, ...]) -> Tag:
        """The first tag met that differs from this one only in its labels."""
        key, size = (sheets, *self.labels(sheets).apart_from(tag)), 600 + 3 * len(tag.raw_attrs)
        return self._stand_ins.get(key) or self._budget.store(self._stand_ins, key, tag, size)

    def meet(self, situation: Situation, tag: Tag, earlier: int, parent: Tag) -> Outcome:
        name = tag.name
        if name == "body":
            situation = self._with_root_restyled(situation, parent)
        met = situation.context.meet(Element(tag, earlier, name not in situation.names_seen))
        inline, given = self._inline(tag), hints(tag)
        key = (situation.parent, situation.sheets, name, inline, given, *met.matches)
        if (known := self._looks.get(key)) is None:
            look = self._look(situation, name, met.matches, inline, given)
            known = look, self._as_parent(look.style)
            self._budget.store(self._looks, key, known, 700 + len(inline) + 8 * len(key))
        look, as_parent = known
        if name == "body":
            look = look._replace(style=self._with_text_size(look.style, met.inside, situation))
            as_parent = self._as_parent(look.style)
        seen, following = situation.names_seen, situation
        if (situation.asks_for_types or self._user.asks_for_types) and len(seen) < 32:
            seen |= {name}
        if met.following is not situation.context or seen is not situation.names_seen:
            following = self.situation(situation.parent, met.following, situation.sheets, seen)
        outcome = Outcome(look, self.situation(as_parent, met.inside, situation.sheets), following)
        if not met.counted and name != "body":
            self._budget.store(
                self.outcomes, (situation, tag, earlier > 0), outcome, len(tag.raw_attrs)
            )
        return outcome

    def _look(
        self,
        situation: Situation,
        name: str,
        matches: list[Match],
        inline: str,
        given: tuple[Hint, ...],
    ) -> Look:
        def embedded(family: str) -> tuple[FontFile, ...]:
            return tuple(file for sheet in situation.sheets for file in sheet.fonts.get(family, ()))

        def generated(pseudo_element: str) -> Style | None:
            declared = self._declared(situation, matches, pseudo_element)
            if not declared.get("content") or style.display == "none":
                return None
            own = compute("::", declared, style, embedded)
            return own if own.display != "none" and own.visible else None

        declared = self._declared(situation, matches, None, inline, given)
        style = compute(name, declared, situation.parent, embedded)
        if not any(match.pseudo_element for match in matches):
            return Look(style)
        letter = (
            self._declared(situation, matches, "first-letter") if style.display == "block" else {}
        )
        first_letter = compute("::first-letter", letter, style, embedded) if letter else None
        if first_letter and first_letter.display == "none":
            first_letter = None
        return Look(style, generated("before"), generated("after"), first_letter)

    def _as_parent(self, style: Style) -> Style:
        """The first style met that hands down the same, so that their children share memos."""
        # Only the parts of a table take anything from the `cell` above them.
        key = (style.is_flex, style.is_cell or style.cell, _handed_down(style))
        return self._parents.get(key) or self._budget.store(self._parents, key, style, 300)

    def _with_root_restyled(self, situation: Situation, root: Tag) -> Situation:
        """`html` opened before the sheets in its head could style it."""
        waiting = (*self.start.context.from_ancestors, *(each.waiting for each in situation.sheets))
        matches = Context(waiting).meet(Element(root, 0, True)).matches
        outer = self.situation(self.start.parent, Context(), situation.sheets)
        look = self._look(outer, "html", matches, self._inline(root), hints(root))
        return self.situation(look.style, situation.context, situation.sheets)

    def _inline(self, tag: Tag) -> str:
        return tag.attrs.get("style", "") if self.options.author_styles else ""

    def _with_text_size(self, body: Style, inside: Context, situation: Situation) -> Style:
        paragraph = self._declared(situation, inside.meet(_PARAGRAPH).matches, None)
        return replace(body, scale=scale_for_body(body.scale, paragraph.get("font-size")))

    def _declared(
        self,
        situation: Situation,
        matches: list[Match],
        pseudo_element: str | None,
        inline: str = "",
        given: tuple[Hint, ...] = (),
    ) -> Declared:
        """From weakest to strongest. Unlike a browser's, the user's sheet always wins."""
        matches = [match for match in matches if match.pseudo_element == pseudo_element]
        if not (matches or inline or given):
            return {}
        if not (inline or given) and len(matches) == 1 and matches[0].sheet is _DEFAULT.sheet:
            return matches[0].rule.declarations.normal
        orders = {each.sheet: order for order, each in enumerate(situation.sheets)}
        matches.sort(key=lambda it: (it.specificity, orders.get(it.sheet, 0), it.rule.order))
        default: list[Declarations] = []
        author: list[Declarations] = []
        user: list[Declarations] = []
        for sheet, _, rule, _ in matches:
            origin = author if sheet in orders else user if sheet is self._user else default
            origin.append(rule.declarations)
        author += [read_declarations(inline)] if inline else []
        layers = [each.normal for each in default] + [read_value(*hint) for hint in given]
        for origin in filter(None, (author, user)):
            own = [each.normal for each in origin] + [each.important for each in origin]
            layers += map(on_its_side, own) if situation.parent.vertical else own
        declared: Declared = {}
        for layer in layers:
            declared |= layer
        if declared.get("display", "") is None:
            declared["display"] = _last(default, "display")
        if user and _last(user, "font-size"):
            declared["-user-font-size"] = True
        return declared


def _last(rules: list[Declarations], name: str) -> object:
    values = (layer[name] for rule in reversed(rules) for layer in rule[::-1] if name in layer)
    return next(values, None)
