"""What a table's cell inherits from its row, group, column and table."""

from reader.style.box import Box
from reader.style.properties import SIDES, Declared
from reader.style.style import CellLook, Distance

PARTS = ("table", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th")

_PADDING_ACROSS = (0.05, 0.35)  # ems, least and most
_PADDING_ALONG = (0.2, 0.8)
_THICKEST_BORDER = 2


def cell_look(name: str, declared: Declared, box: Box, inherited: CellLook) -> CellLook:
    """`inherited` is the enclosing part's look."""
    look = CellLook() if name == "table" else inherited
    if name in ("col", "colgroup"):  # of the table's look, only the shading would be a guess
        look = look._replace(background=inherited.background if name == "col" else None)
    if (background := box.background()) is not None:
        look = look._replace(background=background)
    if (align := declared.get("vertical-align")) and align.unit in ("top", "middle", "bottom"):
        look = look._replace(alignment=align.unit)
    if name == "table":
        return _from_table(look, declared, box)
    width = declared.get("width")
    if width and width.amount > 0 and name in ("col", "colgroup", "td", "th"):
        own = (
            Distance(0, min(width.amount / 100, 1)) if width.unit == "%" else box.distance("width")
        )
        look = look._replace(width=own)
    if name in ("tr", "td", "th") and box.has_borders():
        sides = SIDES if name != "tr" else ("top", "bottom")
        own_borders = [box.border(side) if side in sides else 0 for side in SIDES]
        if any(own_borders):
            borders = (
                min(max(pair), _THICKEST_BORDER)
                for pair in zip(own_borders, look.borders, strict=True)
            )
            look = look._replace(borders=tuple(borders), ink=box.border_ink())
    if name in ("td", "th"):
        padding = (
            box.distance(key).ems if (key := f"padding-{side}") in declared else usual
            for side, usual in zip(SIDES, look.padding, strict=True)
        )
        look = look._replace(padding=_within_reason([each + look.spacing for each in padding]))
    return look


def _from_table(look: CellLook, declared: Declared, box: Box) -> CellLook:
    if box.distance("-cell-border").ems > 0:
        look = look._replace(borders=(1, 1, 1, 1))
    if "-cell-padding" in declared:
        look = look._replace(padding=(box.distance("-cell-padding").ems,) * 4)
    return look._replace(spacing=box.distance("border-spacing").ems / 2)


def _within_reason(padding: list[float]) -> tuple[float, ...]:
    limits = (_PADDING_ACROSS, _PADDING_ALONG) * 2
    return tuple(
        min(max(each, least), most) for each, (least, most) in zip(padding, limits, strict=True)
    )
