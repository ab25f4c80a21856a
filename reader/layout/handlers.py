"""Tag handlers: what an element does beyond changing the style. One row for each."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from reader.layout import numbering
from reader.layout.objects import Picture, Text, alt_text
from reader.limits import STYLE_SHEET_BYTES
from reader.markup.images import picture_reference
from reader.markup.nesting import CLOSE, LITERAL, OPEN, TEXT
from reader.markup.tags import Tag
from reader.style.cascade import ReadySheet
from reader.style.style import Style

if TYPE_CHECKING:
    from reader.layout.flow import Flow

Handler = Callable[["Flow", Tag, int], None]

_PICTURES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")
_TALLEST_ICON = 48
_SHAPES = ("circle", "ellipse", "line", "path", "polygon", "polyline", "rect", "text")


def _line_break(flow: "Flow", tag: Tag, at: int) -> None:
    """Word writes a page break as a `br`."""
    assembler, stack = flow.assembler, flow.stack
    assembler.break_line(stack.top.block, at)
    assembler.interrupt(stack.style)


def _break_opportunity(flow: "Flow", tag: Tag, at: int) -> None:
    flow.assembler.add(Text("\u200b", at, flow.stack.style, "added"), ink=False)


def _rule(flow: "Flow", tag: Tag, at: int) -> None:
    if flow.stack.style.visible:
        flow.assembler.end_paragraph(flow.stack.top.block, at)  # in case it was made inline
        flow.assembler.add_rule(flow.stack.style, at)


def _image(flow: "Flow", tag: Tag, at: int) -> None:
    flow.captures.excuse(len(tag.attrs.get("src", "")))
    key = flow.source.resolve(picture_reference(tag))
    _add_picture(flow, key, tag.attrs.get("alt", ""), at, flow.stack.style)


def _object(flow: "Flow", tag: Tag, at: int) -> None:
    """Only a picture is shown. Its content, the fallback, is read in any case."""
    reference = tag.attrs.get("data", "")
    if tag.attrs.get("type", "").startswith("image/") or reference.lower().endswith(_PICTURES):
        _add_picture(flow, flow.source.resolve(reference), "", at, flow.stack.style)


def _svg(flow: "Flow", tag: Tag, at: int) -> None:
    """A drawing; or, as most covers are, a frame around one picture."""
    style, inside, image, depth = flow.stack.style, Counter[str](), tag, 0
    for kind, value, _, end in flow.content():
        depth += (kind is OPEN) - (kind is CLOSE)
        if kind is OPEN:
            name = value.name.removeprefix("svg:")
            inside[name] += 1
            image = value if name == "image" else image
        elif depth < 0:
            draws = any(inside[shape] for shape in _SHAPES)
            if inside["image"] == 1 and not draws:
                reference = image.attrs.get("xlink:href") or image.attrs.get("href", "")
                _add_picture(flow, flow.source.resolve(reference), "", at, style)
            elif (
                (draws or inside["image"])
                and style.visible
                and not _is_ornament(tag, inside, flow.stack.top.parent.tag)
            ):
                flow.assembler.add(Picture(flow.source.inline_svg(at, end), "", at, style))


def _is_ornament(svg: Tag, inside: Counter[str], parent: Tag) -> bool:
    """A web page's icon, or the store of shapes that its icons use."""
    is_store = inside["symbol"] > 0 and not inside["use"]
    names = svg.attrs.get("class", "").replace("-", " ").replace("_", " ").split()
    is_icon = svg.attrs.get("aria-hidden") == "true" or "icon" in names
    is_button = parent.name in ("a", "button") and 0 < (svg.number("height") or 0) <= _TALLEST_ICON
    return is_store or is_icon or is_button or svg.number("width") == 0


def _add_picture(flow: "Flow", key: str | None, alt: str, at: int, style: Style) -> None:
    if not style.visible:
        return
    if key and flow.source.has(key):
        flow.assembler.add(Picture(key, alt, at, style))
    elif alt.strip():
        flow.assembler.add(alt_text(alt, at, style))


def _skip_content(flow: "Flow", tag: Tag, at: int) -> None:
    for _ in flow.content():
        pass


def _open_list(flow: "Flow", tag: Tag, at: int) -> None:
    start = tag.number("start")
    # Without `start`, counting down would need the number of items, which is still to come.
    step = -1 if "reversed" in tag.attrs and start is not None else 1
    flow.counters += (numbering.Counter(1 if start is None else start, step),)


def _close_list(flow: "Flow", tag: Tag, at: int) -> None:
    flow.counters = flow.counters[:-1]


def _open_table(flow: "Flow", tag: Tag, at: int) -> None:
    flow.tables.open_table(tag, flow.stack.style, flow.stack.top.depth, at)


def _open_cell(flow: "Flow", tag: Tag, at: int) -> None:
    if flow.stack.style.is_cell:
        flow.tables.open_cell(tag, flow.stack.style, flow.stack.top.depth, at)


def _close_cell(flow: "Flow", tag: Tag, at: int) -> None:
    flow.tables.close_cell(flow.stack.top.depth)


def _open_row(flow: "Flow", tag: Tag, at: int) -> None:
    flow.tables.open_row(flow.stack.top.depth, at)


def _close_row(flow: "Flow", tag: Tag, at: int) -> None:
    flow.tables.close_row(flow.stack.top.depth, at)


def _open_group(flow: "Flow", tag: Tag, at: int) -> None:
    flow.tables.change_group(tag.name, flow.stack.top.depth, at)


def _close_group(flow: "Flow", tag: Tag, at: int) -> None:
    flow.tables.change_group("", flow.stack.top.depth, at)


def _column(flow: "Flow", tag: Tag, at: int) -> None:
    """A `colgroup` counts, when it ends, only if it held no `col`."""
    if not flow.stack.children:
        flow.tables.add_columns(tag, flow.stack.style)


def _close_formula(flow: "Flow", tag: Tag, at: int) -> None:
    if not flow.stack.children and (alt := tag.attrs.get("alttext", "").strip()):
        flow.assembler.add(Text(alt, at, flow.stack.style, "added"))


def _style(flow: "Flow", tag: Tag, at: int) -> None:
    parts, length = [], 0
    for kind, value, _, _ in flow.content():
        if (kind is LITERAL or kind is TEXT) and length < STYLE_SHEET_BYTES:
            parts.append(value)
            length += len(value)
    if flow.sheets and flow.sheets.wants(tag) and flow.stack.takes_sheets:
        _add_sheets(flow, flow.sheets.embedded("".join(parts), flow.source))


def _link(flow: "Flow", tag: Tag, at: int) -> None:
    relations = tag.attrs.get("rel", "").lower().split()
    if "stylesheet" in relations and "alternate" not in relations and flow.sheets:
        key = flow.source.resolve(tag.attrs.get("href", ""))
        if key and flow.sheets.wants(tag) and flow.stack.takes_sheets:
            _add_sheets(flow, flow.sheets.linked(key, flow.source))


def _add_sheets(flow: "Flow", sheets: Iterable[ReadySheet]) -> None:
    for sheet in sheets:
        flow.stack.add_sheet(sheet)
        if not flow.stack.takes_sheets:
            break


_GROUPS, _CELLS = ("thead", "tbody", "tfoot"), ("td", "th")
_LISTS = ("dir", "menu", "ol", "ul")

ON_OPEN_UNSEEN: dict[str, Handler] = {"link": _link, "style": _style, "template": _skip_content}
"""For elements that are not displayed."""
ON_OPEN: dict[str, Handler] = {
    "br": _line_break,
    "hr": _rule,
    "img": _image,
    "object": _object,
    **dict.fromkeys(("svg", "svg:svg"), _svg),
    "wbr": _break_opportunity,
    # Their content is never text to read, whatever `display` a careless selector gives them.
    **dict.fromkeys(("iframe", "script", "title"), _skip_content),
    **dict.fromkeys(_LISTS, _open_list),
    "table": _open_table,
    **dict.fromkeys(_GROUPS, _open_group),
    "tr": _open_row,
    **dict.fromkeys(_CELLS, _open_cell),
    **ON_OPEN_UNSEEN,
}
ON_CLOSE: dict[str, Handler] = {
    **dict.fromkeys(_LISTS, _close_list),
    **dict.fromkeys(("col", "colgroup"), _column),
    **dict.fromkeys(_GROUPS, _close_group),
    "tr": _close_row,
    **dict.fromkeys(_CELLS, _close_cell),
    **dict.fromkeys(("math", "m:math", "mml:math"), _close_formula),
}
