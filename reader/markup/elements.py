"""What HTML says about each element's nesting, as tables."""

from typing import NamedTuple

from reader.markup.tags import Tag


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


VOID = names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source"
    " track wbr"
)
HEADINGS = names("h1 h2 h3 h4 h5 h6")
HEAD_CONTENT = names("base basefont bgsound link meta noscript script style template title")
FRAMESET_CONTENT = names("frame frameset noframes")
# In the body, these start tags open nothing.
SKELETON = names("body frame frameset head html")
# Cut short by the end of a block, these open again in the next one.
FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
ENDS_PARAGRAPH = HEADINGS | names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption"
    " figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search"
    " section summary table ul xmp"
)
TABLE_PARTS = names("caption col colgroup tbody td tfoot th thead tr")
# These are meant to hold only table parts.
TABLE_GRID = names("table tbody tfoot thead tr")
# An end tag inside one of these cannot close anything outside it.
SCOPES = names("applet caption html marquee object table td template th")
STRUCTURAL = (
    ENDS_PARAGRAPH | TABLE_PARTS | SCOPES | names("body button head noframes noscript select")
)
# Formatting that was cut short waits for what is inside or after these.
UNFORMATTED = ENDS_PARAGRAPH | TABLE_PARTS | HEAD_CONTENT | names("iframe noembed textarea")

# The SVG and MathML elements that hold HTML, and the HTML start tags that end any other.
HOLDS_HTML = {"svg": names("desc foreignobject title"), "math": names("mi mn mo ms mtext")}
ENDS_FOREIGN = HEADINGS | names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta"
    " nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"
)

IMPLIED = {name: Tag(name) for name in names("body br colgroup head html p tbody tr")}
"""The tags of elements that the source leaves out."""

_IN_TABLE: dict[str, tuple[str, ...]] = {"table": (), "template": ()}
_IN_ROW_GROUP = ("tbody", "tfoot", "thead")
_IN_ROW = {**_IN_TABLE, "table": ("tbody", "tr"), **dict.fromkeys(_IN_ROW_GROUP, ("tr",)), "tr": ()}
# For each table part, the elements that it can go in, and those then implied between the two.
TABLE_PLACES: dict[str, dict[str, tuple[str, ...]]] = {
    **dict.fromkeys(("caption", "colgroup", *_IN_ROW_GROUP), _IN_TABLE),
    "col": {**_IN_TABLE, "table": ("colgroup",), "colgroup": ()},
    "tr": {**_IN_TABLE, "table": ("tbody",), **dict.fromkeys(_IN_ROW_GROUP, ())},
    **dict.fromkeys(("td", "th"), _IN_ROW),
}


class Ending(NamedTuple):
    """Close the nearest open one of `targets`, unless one of `barriers` is nearer."""

    targets: frozenset[str]
    barriers: frozenset[str]


_ITEM_BARRIERS = STRUCTURAL - names("address div p")
_PARAGRAPH = Ending(names("p"), SCOPES | {"button"})

# The end tags that can be implied, in the order that they are tried, and the start tags that do so.
IMPLIED_ENDINGS: tuple[tuple[Ending, frozenset[str]], ...] = (
    (_PARAGRAPH, ENDS_PARAGRAPH),
    (Ending(names("li"), _ITEM_BARRIERS), names("li")),
    (Ending(names("dd dt"), _ITEM_BARRIERS), names("dd dt")),
    (Ending(HEADINGS, STRUCTURAL), HEADINGS),
    (Ending(names("table"), SCOPES), names("table")),
    (Ending(names("option"), STRUCTURAL), names("hr optgroup option")),
    (Ending(names("optgroup"), STRUCTURAL), names("hr optgroup")),
    (Ending(names("select"), SCOPES), names("input select textarea")),
    (Ending(names("rb rp rt"), STRUCTURAL | {"ruby"}), names("rb rp rt rtc")),
    (Ending(names("rtc"), STRUCTURAL | {"ruby"}), names("rb rtc")),
    *((Ending(names(name), SCOPES), names(name)) for name in ("a", "button", "nobr")),
)

_TABLE = names("table template")
# The barriers of an end tag. One that is not listed stops at the nearest structural element.
_BARRIERS = {
    **dict.fromkeys(STRUCTURAL | FORMATTING, SCOPES),
    **dict.fromkeys(TABLE_PARTS | {"table"}, _TABLE),
    "p": _PARAGRAPH.barriers,
    "li": SCOPES | names("ol ul"),
    "template": names(""),
}


def written_ending(name: str) -> Ending:
    """What an end tag may close."""
    return Ending(
        HEADINGS if name in HEADINGS else frozenset([name]), _BARRIERS.get(name, STRUCTURAL)
    )
