from contextlib import closing

import pytest
from PIL import Image, ImageChops

from reader.book.section_source import SectionSource
from reader.paint.pictures import Pictures
from reader.source.document import Document
from reader.stats import Stats
from tests.support.reading import data_url, encoded, ink_box

BLACK = encoded(Image.new("L", (40, 40)))
SQUARE = '<rect x="10" y="20" width="30" height="40"/>'


@pytest.fixture
def draw(write):
    def draw(body, root='viewBox="0 0 100 100"', before=""):
        write(f"{before}<svg {root}>{body}</svg>", "art/a.svg")
        with closing(Document.from_file(write("<p>"), Stats())) as document:
            pictures = Pictures(document.resource, Stats())
            return pictures.decode("art/a.svg", pictures.size("art/a.svg"), 8)

    return draw


@pytest.mark.parametrize(
    ("root", "size"),
    [
        ('viewBox="0,0,40,20"', (40, 20)),
        ('viewBox="0 0 40 20" width="100%" height="100%"', (40, 20)),
        ('viewBox="0 0 40 20" width="1in"', (96, 48)),
        ('width="30pt" height="10"', (40, 10)),
        ("", (300, 150)),
    ],
)
def test_sizes(draw, root, size):
    assert draw("", root).size == size


def test_svg_from_html_needs_no_namespace_quotes_or_case(write):
    write(BLACK, "k.png")
    svg = """<SVG viewbox='0 0 50 50' width=100><desc>&nbsp;&</desc><a:b/><rect width=5 height=5 />
        <image x=30 y=30 width=10 height=10 xlink:href=k.png /></SVG>"""
    with closing(Document.from_file(write(f"<p>é{svg}<p>after"), Stats())) as document:
        key = SectionSource(document, 0).inline_svg(4, 4 + len(svg))
        pictures = Pictures(document.resource, Stats())
        assert ink_box(pictures.decode(key, pictures.size(key), 8)) == (0, 0, 80, 80)


@pytest.mark.parametrize("family", ["serif", "sans-serif", "Unheard Of"])
@pytest.mark.parametrize("text", ["&eacute;", "<![CDATA[<]]>", "书"])
def test_text_is_drawn_in_the_bundled_fonts(draw, family, text):
    assert ink_box(draw(f'<text y="50" font-family="{family}">{text}</text>'))


def test_lettering_over_a_raster_is_drawn_as_resvg_alone_would(draw):
    grey = data_url(encoded(Image.new("L", (50, 50), 99)))
    picture = f'<image width="100" height="100" href="{grey}"/>'
    marks = SQUARE + '<rect x="90" y="93" width="1" height="1" fill="#fff"/>'
    quick, plain = draw(picture + marks), draw(f"<g>{picture}</g>{marks}")
    assert ImageChops.difference(quick, plain).getextrema()[1] <= 1
    assert [quick.getpixel(at) for at in ((0, 0), (20, 30), (90, 93))] == [99, 0, 255]


def test_only_the_documents_own_pictures_are_reached(draw, write, monkeypatch):
    path = write(BLACK, "k.png")
    monkeypatch.chdir(path.parent)
    image = '<image width="40" height="40" href="{}"/>'.format
    assert ink_box(draw(image("../k.png"))) == (0, 0, 40, 40)
    nested = data_url(f'<svg xmlns="http://www.w3.org/2000/svg">{image(path)}</svg>'.encode())
    for reference in (path, path.as_uri(), "k.png", nested):
        assert ink_box(draw(image(reference))) is None
    filtered = f'<filter id="f"><feImage href="{path}"/></filter><g style="filter:url(#f)">'
    assert ink_box(draw(f"{filtered}{SQUARE}</g>")) == (10, 20, 40, 60)


def test_declared_entities_are_not_expanded(draw):
    doctype = "<!DOCTYPE svg [<!ENTITY big \"<circle r='999'/>\">]>"
    assert ink_box(draw(f"&big;{SQUARE}", before=doctype)) == (10, 20, 40, 60)


def test_use_copies_an_element(draw):
    body = f'<defs><g id="a">{SQUARE}</g></defs><use xlink:href="#a" x="5"/>'
    assert ink_box(draw(body)) == (15, 20, 45, 60)


@pytest.mark.parametrize(
    "body",
    [
        "<g>" * 5000,
        "<g/> " * 60_000,
        "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(12)),
    ],
    ids=["deep", "many", "copies"],
)
def test_too_much_work_gives_a_pale_box(draw, body):
    assert draw(body).getextrema() == (221, 221)
