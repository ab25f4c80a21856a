"""What HTML says about each element's nesting, as tables."""

from typing import NamedTuple


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source"
    " track wbr"
)
HEADINGS = names("h1 h2 h3 h4 h5 h6")
HEAD_CONTENT = names("base basefont bgsound link meta noscript script style template title")
# Cut short by the end of a block, these open again in the next one.
FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
ENDS_PARAGRAPH = HEADINGS | names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption"
    " figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search"
    " section summary table ul xmp"
)
TABLE_PARTS = names("caption col colgroup tbody td tfoot th thead tr")
# An end tag inside one of these cannot close anything outside it.
SCOPES = names("applet caption html marquee object table td template th")
STRUCTURAL = ENDS_PARAGRAPH | TABLE_PARTS | SCOPES | names("body button head noscript select")


class Ending(NamedTuple):
    """Close the nearest open one of `targets`, unless one of `barriers` is nearer."""

    targets: frozenset[str]
    barriers: frozenset[str]


_TABLE = names("table template")
_ITEM_BARRIERS = STRUCTURAL - names("address div p")
_CELL = Ending(names("caption colgroup td th"), _TABLE)
_ROW = Ending(names("tr"), _TABLE)
_ROW_GROUP = Ending(names("tbody tfoot thead"), _TABLE)
_OPTION = Ending(names("option"), STRUCTURAL)
PARAGRAPH = Ending(names("p"), SCOPES | {"button"})

# The end tags that a start tag implies, besides that of an open paragraph.
IMPLIED_ENDINGS: dict[str, tuple[Ending, ...]] = {
    "li": (Ending(names("li"), _ITEM_BARRIERS),),
    **dict.fromkeys(("dd", "dt"), (Ending(names("dd dt"), _ITEM_BARRIERS),)),
    **dict.fromkeys(HEADINGS, (Ending(HEADINGS, STRUCTURAL),)),
    **dict.fromkeys(("td", "th"), (_CELL,)),
    "tr": (_CELL, _ROW),
    **dict.fromkeys(("caption", "colgroup", "tbody", "tfoot", "thead"), (_CELL, _ROW, _ROW_GROUP)),
    "option": (_OPTION,),
    "optgroup": (_OPTION, Ending(names("optgroup"), STRUCTURAL)),
    **dict.fromkeys(("rb", "rp", "rt"), (Ending(names("rb rp rt"), STRUCTURAL | {"ruby"}),)),
    "button": (Ending(names("button"), SCOPES),),
}

# What an end tag may close. One that is not listed closes its own name, within the nearest block.
WRITTEN_ENDINGS: dict[str, Ending] = {
    **{name: Ending(names(name), SCOPES) for name in STRUCTURAL | FORMATTING},
    **{name: Ending(names(name), _TABLE) for name in TABLE_PARTS | {"table"}},
    **dict.fromkeys(HEADINGS, Ending(HEADINGS, SCOPES)),
    "p": PARAGRAPH,
    "li": Ending(names("li"), SCOPES | names("ol ul")),
    "template": Ending(names("template"), frozenset()),
}
