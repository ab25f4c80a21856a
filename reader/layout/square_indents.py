"""A Chinese or Japanese paragraph is indented by whole characters, however its author asked."""

import re

from reader.layout.objects import Paragraph, Text
from reader.markup.references import decode_text
from reader.text.scripts import UNSPACED

_TYPED = re.compile(
    r"[\t\n\r ]*+(?:(?:[\u3000\xa0\u2002\u2003]|&(?:nbsp|e[mn]sp|#160|#12288|#x(?:[aA]0|3000));)"
    r"[\t\n\r ]*+)++"
)
_SENTENCE = re.compile("[。，、！？；：」』]")
_KANA = re.compile("[\u3041-\u30ff]")
_PARTED = 0.3  # ems
_LOOKED_AT = 80  # characters
_OF_RUNNING_TEXT = (None, "justify", "start", "left")


def declared_squares(paragraph: Paragraph) -> int:
    """The characters that its `text-indent` comes to, which no narrow page should shrink. Or 0."""
    style = paragraph.style
    squares = round(style.indent.ems / style.type.size)
    for piece in paragraph.pieces[:4] if squares in (1, 2) else ():
        text = piece.source if isinstance(piece, Text) else ""
        if not text.isascii() and UNSPACED.search(text, 0, _LOOKED_AT):
            return squares
    return 0


def without_typed_indent(paragraph: Paragraph) -> tuple[Paragraph, int]:
    """The paragraph, and the characters to indent it by instead. With 0 it is unchanged.

    Sites type two, four or eight spaces of any kind, and may add `text-indent` too.
    """
    first = paragraph.pieces[0]
    if not isinstance(first, Text) or not _TYPED.match(first.source):
        return paragraph, 0
    pieces, typed = list(paragraph.pieces), ""
    while pieces and isinstance(first := pieces[0], Text) and (found := _TYPED.match(first.source)):
        typed, rest = typed + decode_text(found[0]), first.source[found.end() :]
        pieces[:1] = [first._replace(source=rest, start=first.start + found.end())] if rest else []
    text = "".join(piece.source for piece in pieces if isinstance(piece, Text))
    style, spaces = paragraph.style, typed.strip("\t\n\r ")
    is_prose = style.align in _OF_RUNNING_TEXT and style.white_space != "pre" and not style.heading
    if not is_prose or spaces == "\xa0" or not _SENTENCE.search(text):
        return paragraph, 0
    is_japanese = style.type.language.startswith("ja") or _KANA.search(text)
    lead, squares = paragraph.lead, 1 if is_japanese and spaces == "\u3000" else 2
    # Chinese sites end each paragraph with `<br><br>`. Any other blank line parts two scenes.
    if lead.blank_lines == 1 and not (lead.starts_block or is_japanese):
        lead = lead._replace(blank_lines=0, space=max(lead.space, _PARTED))
    return paragraph._replace(lead=lead, pieces=pieces), squares
