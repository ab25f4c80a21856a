"""Characters that were set with a missing-glyph box."""

import unicodedata
from collections.abc import Iterable, Iterator

from reader.layout.marks import GlyphRun, Mark, PlainRun
from reader.layout.placed_page import PlacedPage
from reader.report.findings import Finding, Text
from reader.text.font import Font, Glyph


def missing_glyphs(page: PlacedPage, marks: Iterable[Mark], text: Text) -> Iterator[Finding]:
    """`marks` are the page's. They show which font set each character, but not where it is from."""
    used: dict[Font, set[Glyph]] = {}
    for mark in marks:
        if isinstance(mark, GlyphRun | PlainRun):
            used.setdefault(mark.font, set()).update(mark.glyphs)
    lacking = {glyph: font for font in used for glyph in used[font] if _lacks(font, glyph)}
    if not lacking:
        return
    shaped = {font for glyph, font in lacking.items() if not isinstance(glyph, str)}
    added = {glyph for glyph in lacking if isinstance(glyph, str)}
    for leaf, left, top in page.leaves():
        for letter in leaf.letters(left, top):
            for character in letter.text:
                if character in lacking or any(_lacks(font, character) for font in shaped):
                    added.discard(character)
                    yield Finding("glyph", _name(character), text, letter.offset)
    for character in sorted(added):  # in generated content or an `alt`
        yield Finding("glyph", _name(character), text, page.spot().offset)


def _lacks(font: Font, glyph: Glyph) -> bool:
    return bool(glyph) and not all(index for index, _, _ in font.cluster(glyph).outlines)


def _name(character: str) -> str:
    shown = f" {character}" if character.isprintable() else ""
    return f"U+{ord(character):04X}{shown} {unicodedata.name(character, '')}".rstrip()
