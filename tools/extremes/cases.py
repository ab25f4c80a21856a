"""Each case makes a file of any size. Its text ends in `LAST_WORD`, which must not be lost."""

import base64
import io
import math
import random
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from PIL import Image

LAST_WORD = "finis"
MILLION = 1_000_000

Parts = Iterable[str]


class Case(NamedTuple):
    title: str
    """With `{n}` for the size, or `{mb}` for it in millions."""
    size: int
    write: Callable[[Path, int], None]

    def describe(self, size: int) -> str:
        return self.title.format(n=f"{size:,}", mb=f"{size / MILLION:g} MB")


_SENTENCE = "It was a bright cold day, and the ship stood out to sea with all her canvas set. "
_PARAGRAPH = f"<p>{_SENTENCE * 6}</p>\n"
_CHINESE = "天下大勢，分久必合，合久必分。週末七國分爭，併入於秦。"
_ARABIC = "كان يا ما كان في قديم الزمان ملك عظيم يحب العلم والشعر. "
_END = f"<p>{LAST_WORD}</p>"


def _times(text: str, count: int) -> Iterator[str]:
    """`{i}` in the text is replaced by a serial number."""
    return (text.replace("{i}", str(index)) for index in range(count))


def _filling(text: str, size: int) -> Iterator[str]:
    """About `size` bytes."""
    batch = text * math.ceil(100 / len(text))
    return _times(batch, max(size // len(batch.replace("{i}", "12345").encode()), 1))


def _file(make: Callable[[int], Parts], end: str = _END) -> Callable[[Path, int], None]:
    def write(path: Path, size: int) -> None:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(chain(make(size), [end]))

    return write


def _page(make: Callable[[int], Parts]) -> Callable[[Path, int], None]:
    return _file(lambda size: chain(["<!DOCTYPE html><meta charset=utf-8>"], make(size)))


def _many(text: str, before: str = "", after: str = "") -> Callable[[Path, int], None]:
    return _page(lambda count: chain([before], _times(text, count), [after]))


def _long(text: str, before: str = "<p>", after: str = "") -> Callable[[Path, int], None]:
    return _page(lambda size: chain([before], _filling(text, size), [after]))


def _styled(rule: str, markup: str) -> Callable[[Path, int], None]:
    """As many rules as the size, and a tenth as many elements."""
    return _page(
        lambda n: chain(["<style>"], _times(rule, n), ["</style>"], _times(markup, n // 10))
    )


def _epub(make: Callable[[int], Iterable[Parts]]) -> Callable[[Path, int], None]:
    def write(path: Path, size: int) -> None:
        items = spine = ""
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("mimetype", "application/epub+zip")
            for number, parts in enumerate(chain(make(size), [[_END]])):
                with io.TextIOWrapper(archive.open(f"{number}.xhtml", "w"), "utf-8") as member:
                    member.writelines(parts)
                kind = 'media-type="application/xhtml+xml"'
                items += f'<item id="c{number}" href="{number}.xhtml" {kind}/>'
                spine += f'<itemref idref="c{number}"/>'
            package = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
            archive.writestr("book.opf", package)
            root = '<rootfiles><rootfile full-path="book.opf"/></rootfiles>'
            archive.writestr("META-INF/container.xml", f"<container>{root}</container>")

    return write


def _data_image(size: int) -> Parts:
    side, buffer = math.isqrt(size), io.BytesIO()
    noise = Image.frombytes("L", (side, side), random.Random(0).randbytes(side * side))
    noise.save(buffer, "PNG", compress_level=0)
    return [
        '<p>🙂<img src="data:image/png;base64,',
        base64.b64encode(buffer.getvalue()).decode(),
        '">',
    ]


def _spans(size: int) -> Parts:
    return ["<table>", f'<tr><td colspan="{size}" rowspan="{size}">a<td>b' * 100, "</table>"]


def _drawing(text: str, before: str = "") -> Callable[[Path, int], None]:
    return _many(text, f'<svg width="700" height="900" viewBox="0 0 700 900">{before}', "</svg>")


_VERTICAL = '<html style="writing-mode: vertical-rl"><p>'
_NEST = "<div class=c{i}>" * 150 + _PARAGRAPH * 20 + "</div>" * 150
_HEAVY = f'<div title="{{i}}{"x" * 50_000}">{_PARAGRAPH * 2}</div>'
_DASHED = '<path d="M0 {i}L700 900" stroke="red" stroke-dasharray=".001"/>'
_VEIL = '<g opacity=".9"><circle cx="350" cy="450" r="500" fill="#{i}"/></g>'

CASES = {
    # Text.
    "paragraph": Case("A paragraph of {mb}", 20 * MILLION, _long(_SENTENCE)),
    "word": Case("A word of {mb}", MILLION, _long("abcdefghij")),
    "line": Case(
        "A text file of one line, {mb}",
        20 * MILLION,
        _file(lambda n: _filling(_SENTENCE, n), LAST_WORD),
    ),
    "blank-text": Case(
        "A text file of {n} blank lines", MILLION, _file(lambda n: ["a", "\n" * n], LAST_WORD)
    ),
    "pre": Case("A `pre` of {n} lines", 100_000, _many("x\n", "<pre>", "</pre>")),
    "spaces": Case("White space, {mb}", 20 * MILLION, _long(" ", "<p>a")),
    "references": Case("{n} character references", MILLION, _many("&amp;")),
    "marks": Case("Combining marks, {mb}", MILLION, _long("\u0301\u0323", "<p>a")),
    "bidi": Case("Bidi controls, {mb}", MILLION, _long("\u202b\u2067\u202a(\u2066א")),
    "invisible": Case("Soft hyphens and joiners, {mb}", MILLION, _long("\xad\u200d", "<p>a")),
    "chinese": Case("A Chinese paragraph of {mb}", 3 * MILLION, _long(_CHINESE)),
    "vertical": Case("A vertical paragraph of {mb}", 3 * MILLION, _long(_CHINESE, _VERTICAL)),
    "arabic": Case("An Arabic paragraph of {mb}", 2 * MILLION, _long(_ARABIC)),
    "arabic-word": Case("An Arabic word of {mb}", MILLION, _long("بسم")),
    # Elements.
    "b": Case("{n} unclosed `<b>`", 100_000, _many("<b>x ")),
    "div": Case("{n} unclosed `<div>`", 100_000, _many("<div>x ")),
    "stray": Case("{n} stray end tags, 200 deep", 20_000, _many("</i></td>", "<span>" * 200)),
    "misnested": Case("{n} misnested `<b>`", 20_000, _many("<b><div>x</b>")),
    "br": Case("{n} `<br>`", MILLION, _many("<br>", "a")),
    "empty": Case("{n} empty elements", MILLION, _many("<span></span>", "a")),
    "names": Case("{n} different tag names", 20_000, _many("<x{i}>a </x{i}>")),
    "ruby": Case("{n} ruby", 100_000, _many("<ruby>漢<rt>かん</ruby>")),
    "reading": Case("A ruby reading of {mb}", MILLION, _long("かん", "<ruby>漢<rt>", "</ruby>")),
    "floats": Case("{n} floats", MILLION, _many("<p class=f>x", "<style>.f{float:left}</style>")),
    "floats-in-line": Case(
        "{n} floats in a paragraph", 20_000, _many("<i>x</i>", "<style>i{float:left}</style>a")
    ),
    "items": Case("{n} list items", 100_000, _many("<li>x", "<ol>", "</ol>")),
    "lists": Case("{n} unclosed lists", 20_000, _many("<ol><li>x")),
    "headings": Case("{n} headings", 100_000, _many("<h2>x</h2>")),
    "links": Case("{n} links with ids", 20_000, _many("<a id=a{i} href=#a{i}>x</a> ")),
    "cells": Case("{n} cells in a row", 100_000, _many("<td>x", "<table><tr>", "</table>")),
    "rows": Case("{n} rows", 20_000, _many("<tr><td>{i}<td>x", "<table>", "</table>")),
    "columns": Case(
        "{n} `<col>`", 20_000, _many("<col span=1000>", "<table>", "<td>a<td>b</table>")
    ),
    "tables": Case("{n} unclosed tables", 20_000, _many("<table><td>x")),
    "colspan": Case("`colspan` and `rowspan` of {n}", MILLION, _page(_spans)),
    "missing": Case("{n} missing pictures", 20_000, _many("<img src={i}.png alt=x> ")),
    # Tokens.
    "comment": Case("A comment of {mb}", 100 * MILLION, _long(_PARAGRAPH, "<!--", "-->")),
    "open-comment": Case(
        "An unclosed comment, {mb}", 100 * MILLION, _long(_PARAGRAPH, f"{_END}<!--")
    ),
    "open-quote": Case(
        "An unclosed quote, {mb}", 20 * MILLION, _long(_PARAGRAPH, f'{_END}<a href="')
    ),
    "script": Case("A script of {mb}", 50 * MILLION, _long("a<b;", "<script>", "</script>")),
    "cdata": Case(
        "A CDATA section of {mb}",
        20 * MILLION,
        _long(_SENTENCE, "<html xmlns=x><p><![CDATA[", "]]>"),
    ),
    "attribute": Case("An attribute of {mb}", 100 * MILLION, _long("x ", '<p class="', '">')),
    "attributes": Case("{n} attributes in a tag", MILLION, _many(" a{i}=b", "<p", ">")),
    "tag-name": Case("A tag name of {mb}", 100 * MILLION, _long("x", "<", ">")),
    "server": Case("{n} unclosed `<%`", 100_000, _many("<% ")),
    "server-in-tag": Case("{n} unclosed `<%` in a tag", 100_000, _many("<% ", '<p title="', '">')),
    "title": Case("A title of {mb}", 20 * MILLION, _long(_SENTENCE, "<title>", "</title>")),
    "alt": Case("An `alt` of {mb}", 5 * MILLION, _long(_SENTENCE, '<img alt="', '">')),
    "data": Case("A `data:` picture of {mb}", 10 * MILLION, _page(_data_image)),
    # Styles.
    "rules": Case(
        "{n} CSS rules", 50_000, _styled(".c{i} b{margin:{i}px}", "<p class=c{i}><b>x</b>")
    ),
    "universal": Case(
        "{n} rules that test every element", 50_000, _styled("[a{i}]{color:red}", "<p id=p{i}>x")
    ),
    "matching": Case(
        "{n} rules that all match", 50_000, _styled("p{margin:{i}px}", "<p id=p{i}>x")
    ),
    "siblings": Case("{n} sibling rules", 50_000, _styled(".c{i}~p{color:red}", "<p class=c{i}>x")),
    "selector": Case(
        "A selector of {mb}", MILLION, _long("p ", "<style>", "{color:red}</style>" + "<p>x" * 99)
    ),
    "sheet": Case(
        "A style sheet of {mb}", 20 * MILLION, _long("a{b:c}", "<style>", "</style><a>x</a>")
    ),
    "sheets": Case("{n} style sheets", 20_000, _many("<style>.c{i}{color:red}</style><p>x")),
    "inline-style": Case(
        "A `style` attribute of {mb}", 5 * MILLION, _long("margin:{i}px;", '<p style="', '">')
    ),
    "generated": Case(
        "{n} elements with long `content`",
        10_000,
        _many("<i></i>", "<style>i:after{content:" + "attr(a)'some words '" * 45 + "}</style>"),
    ),
    # Drawings.
    "svg-shapes": Case("An SVG of {n} translucent layers", 20_000, _drawing(_VEIL)),
    "svg-dashes": Case(
        "An SVG of {n} finely dashed lines",
        1000,
        _drawing(_DASHED),
    ),
    "svg-many": Case(
        "{n} small SVGs that each run out of time",
        100,
        _many(f'<svg width="30" height="30" viewBox="0 0 700 900">{_DASHED * 1000}</svg>'),
    ),
    # Books.
    "chapter": Case(
        "An EPUB chapter of {mb}", 100 * MILLION, _epub(lambda n: [_filling(_PARAGRAPH, n)])
    ),
    "sections": Case(
        "An EPUB of {n} chapters", 19_000, _epub(lambda n: ([_PARAGRAPH] for _ in range(n)))
    ),
    "own-sheets": Case(
        "{n} chapters with a 20 kB sheet each",
        1000,
        _epub(
            lambda n: (
                ["<style>", *_times(f".c{k}-{{i}}{{color:red}}", 1000), "</style>x"]
                for k in range(n)
            )
        ),
    ),
    "nests": Case("Text 150 elements deep, {mb}", 10 * MILLION, _long(_NEST, "")),
    "heavy": Case("Long attributes around text, {mb}", 100 * MILLION, _long(_HEAVY, "")),
}
