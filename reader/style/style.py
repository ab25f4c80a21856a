"""An element's Style. Lengths are in the user's ems, so a style holds at any font size."""

from dataclasses import dataclass, fields
from typing import Literal, NamedTuple

from reader.style.values import Call, Length

Display = Literal["inline", "block", "none"]
Align = Literal["start", "center", "end", "justify", "left", "right"]
WhiteSpace = Literal["normal", "pre", "pre-wrap", "pre-line"]
Break = Literal["auto", "page", "avoid", "inside"]
"""`inside` is within a block that would rather stay whole. It gives way before `avoid` does."""


class Distance(NamedTuple):
    """So many ems, plus a share of the page's measure."""

    ems: float = 0.0
    share: float = 0.0

    def plus(self, other: "Distance") -> "Distance":
        return Distance(self.ems + other.ems, self.share + other.share) if any(other) else self


class Insets(NamedTuple):
    """From the sides of the page's text area, with every enclosing block's part added in."""

    start: Distance = Distance()
    """On the left, whatever the text's direction."""
    end: Distance = Distance()
    walls: int = 0
    """How many enclosing boxes have a side that text must keep clear of."""


class FontFile(NamedTuple):
    key: str
    bold: bool
    italic: bool


class Type(NamedTuple):
    """What chooses a font."""

    family: str | None = None
    """`serif`, `sans` or `mono`. `None` if the document does not say."""
    embedded: tuple[FontFile, ...] = ()
    size: float = 1.0
    bold: bool = False
    italic: bool = False
    small_caps: bool = False
    keeps_lines: bool = False
    """Text that its author broke into lines, which may be set smaller so that they fit."""
    language: str = ""
    """A BCP 47 tag in lower case. Empty if the document does not say."""


class Scale(NamedTuple):
    """The author's own font sizes, in CSS pixels, from which `Type.size` is worked out."""

    own: float = 16.0
    root: float = 16.0
    running_text: float = 16.0
    every_paragraph: Length | None = None
    """The `font-size` that a plain `p` is given, if any."""


class Decoration(NamedTuple):
    """A block's border and background."""

    insets: Insets
    borders: tuple[float, float, float, float]
    """Top, right, bottom and left, in CSS pixels."""
    ink: int
    background: int | None
    """Where boxes nest, the innermost that has one, even a white one, decides."""
    padding_before: float
    padding_after: float


class CellLook(NamedTuple):
    """Borders and padding go top, right, bottom, left: in CSS pixels, and in ems."""

    borders: tuple[float, ...] = (0, 0, 0, 0)
    ink: int = 0
    background: int | None = None
    padding: tuple[float, ...] = (0.12, 0.35, 0.12, 0.35)
    spacing: float = 0.0
    """Half the space between cells. It is added to their padding, as borders are shared."""
    alignment: str = "top"
    width: Distance | None = None


@dataclass(eq=False, slots=True)
class Style:
    """Compared by identity, which makes one a cheap key. Only `compute` may write to one."""

    # Inherited.
    type: Type = Type()
    scale: Scale = Scale()
    case: str = "none"
    ink: int = 0
    highlight: int | None = None
    """The background of an inline element."""
    underline: bool = False
    strike: bool = False
    rise: float = 0.0
    """Of the baseline, above the line's."""
    visible: bool = True
    align: Align | None = None
    """`None` is running text, which the user's `justify` decides."""
    right_to_left: bool | None = None
    """The declared direction. `None`, for none or `dir=auto`, leaves it to each paragraph."""
    embeddings: tuple[str, ...] = ()
    """The bidi control characters that open each enclosing isolate, embedding or override."""
    gutter: Distance = Distance()
    """The part of the left inset that belongs on whichever side a paragraph starts."""
    indent: Distance = Distance()
    white_space: WhiteSpace = "normal"
    hyphens: bool = True
    """False where the author forbids them."""
    heading: int = 0
    """Its level, or 0."""
    vertical: bool = False
    """The writing mode, which only `html` and `body` choose."""
    leftwards: bool = False
    """Whether pages follow one another that way, by the writing mode or the body's direction."""
    upright: str = ""
    """In a vertical line: `together` in one square, `each` character by itself, or nothing."""
    ruby: str = ""
    """`base`, `text` or nothing."""
    emphasis: str = ""
    """The mark over each character."""
    keeps_whole: bool = False
    """Whether this or an enclosing block would rather not be parted by a page's end."""
    list_style: str = "disc"
    insets: Insets = Insets()
    boxes: tuple[Decoration, ...] = ()
    """Of the enclosing blocks, outermost first."""
    cell: CellLook = CellLook()

    # Each element's own, from `display` on.
    display: Display = "inline"
    is_item: bool = False
    is_cell: bool = False
    is_centred: bool = False
    floats: str = ""
    """`left`, `right` or nothing."""
    is_initial: bool = False
    """Whether it is a drop cap."""
    clears: str = ""
    has_box: bool = False
    is_flex: bool = False
    is_whole: bool = False
    """Whether it is the outermost block that `keeps_whole`."""
    space_before: float = 0.0
    space_after: float = 0.0
    break_before: Break = "auto"
    break_after: Break = "auto"
    parted_before: bool = False
    """Whether an inline element keeps its neighbours at a distance."""
    parted_after: bool = False
    width: Distance | None = None
    height: Distance | None = None
    max_width: Distance | None = None
    max_height: Distance | None = None
    content: tuple[str | Call, ...] = ()
    """For `::before` and `::after`."""


_FIELDS = [field.name for field in fields(Style)]
INHERITED = _FIELDS[: _FIELDS.index("display")]
