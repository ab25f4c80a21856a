"""Tag handlers: what an element does beyond changing the style. One row for each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from reader.layout.numbering import Counter, marker_text
from reader.layout.objects import Marker, Picture, Text
from reader.markup.tags import Tag

if TYPE_CHECKING:
    from reader.layout.flow import Flow

Handler = Callable[["Flow", Tag, int], None]


def _line_break(flow: "Flow", tag: Tag, at: int) -> None:
    flow.break_line(at)


def _rule(flow: "Flow", tag: Tag, at: int) -> None:
    flow.add_rule(at)


def _picture(flow: "Flow", tag: Tag, at: int) -> None:
    flow.add(Picture(flow.source.resolve(tag.attrs.get("src", "")), tag, at, flow.frame.style))


def _insert(text: str, *, ink: bool = True) -> Handler:
    def handler(flow: "Flow", tag: Tag, at: int) -> None:
        flow.add(Text(text, at, flow.frame.style, added=True), ink=ink)

    return handler


def _open_list(flow: "Flow", tag: Tag, at: int) -> None:
    start = tag.number("start")
    # Without `start`, counting down would need the number of items, which is still to come.
    step = -1 if "reversed" in tag.attrs and start is not None else 1
    flow.counters += (Counter(1 if start is None else start, step),)


def _close_list(flow: "Flow", tag: Tag, at: int) -> None:
    flow.counters = flow.counters[:-1]


def _open_item(flow: "Flow", tag: Tag, at: int) -> None:
    number, step = flow.counters[-1] if flow.counters else Counter(1, 1)
    if (value := tag.number("value")) is not None:
        number = value
    if flow.counters:
        flow.counters = (*flow.counters[:-1], Counter(number + step, step))
    style = flow.frame.style
    flow.markers += (Marker(marker_text(style.list_style, number), style),)


def _close_item(flow: "Flow", tag: Tag, at: int) -> None:
    flow.markers = flow.markers[:-1]  # still there if the item was empty


_LISTS = ("dir", "menu", "ol", "ul")

ON_OPEN: dict[str, Handler] = {
    "br": _line_break,
    "hr": _rule,
    "img": _picture,
    "li": _open_item,
    "q": _insert("“"),
    "wbr": _insert("\u200b", ink=False),
    **dict.fromkeys(_LISTS, _open_list),
}
ON_CLOSE: dict[str, Handler] = {
    "li": _close_item,
    "q": _insert("”"),
    # A table row is read as a paragraph, with a wide space after each cell.
    **dict.fromkeys(("td", "th"), _insert("\u2002 ", ink=False)),
    **dict.fromkeys(_LISTS, _close_list),
}
