"""Joined cells must give exactly the pixels of drawing each glyph on its own."""

import random

import pytest
from PIL import Image, ImageChops

from reader import Settings
from reader.budget import Budget
from reader.layout.marks import GlyphRun, PlainRun
from reader.paint import painter
from reader.paint.canvas import Canvas
from reader.paint.greys import tones
from reader.paint.outlines import rasterise
from reader.paint.pictures import Pictures
from reader.paint.rendering import Rendering
from reader.paint.turntable import Turntable
from reader.stats import Stats
from reader.text.faces import Typeface
from reader.text.font import Font
from reader.text.scripts import SQUARES
from tests.support.generated import WORDS
from tests.support.reading import page_of

SIZE = (301, 120)
AWKWARD = ("ff(j)f'", "T.V,", "f\xadj", "office", "fifl")


def one_by_one(runs, rendering):
    page = Image.new("L", SIZE, 255)
    for font, ink, glyphs, advances, pen, baseline in runs:
        for glyph, advance in zip(glyphs, advances, strict=True):
            cluster = font.cluster(glyph) if glyph else None
            for index, x, y in cluster.outlines if cluster else ():
                left, top, width, height, rows = rasterise(font, cluster, index, rendering)
                if isinstance(glyph, str) and SQUARES.match(glyph):
                    left = max(left, 0)
                layer = Image.new("L", SIZE, 255)
                greys = rows.translate(tones(ink, rendering))
                bitmap = Image.frombytes("L", (width, height), greys)
                layer.paste(bitmap, (pen + x + left, baseline - y - top))
                page = ImageChops.darker(page, layer)
            pen += advance
    return (ImageChops.invert(page) if rendering.night else page).tobytes()


@pytest.mark.parametrize("seed", range(60))
def test_cells_change_no_pixel(seed, monkeypatch):
    if seed % 3 == 0:
        monkeypatch.setattr(painter, "_CELL_BYTES", 2000)
        monkeypatch.setattr(painter, "_GLYPH_BYTES", 2000)
    chance, runs, pen, baseline = random.Random(seed), [], 0, 10
    for _ in range(8):
        typeface = Typeface(chance.choice(("serif", "sans", "mono")), *chance.choices((0, 1), k=2))
        font = Font(typeface, chance.choice((7, 13, 24, 40)), Budget(10**6))
        text = " ".join(chance.choices((*WORDS, *AWKWARD), k=2))[:14]
        glyphs, advances = font.shape(text)
        runs.append(GlyphRun(font, chance.choice((0, 102)), glyphs, advances, pen, baseline))
        pen += sum(advances)
        if pen > 250:
            pen, baseline = chance.randint(-3, 9), baseline + chance.choice((12, 45))
    rendering = Rendering(chance.choice((1, 2, 4, 8)), chance.randint(-2, 4), seed % 4 == 0)
    settings = Settings(width=SIZE[0], height=SIZE[1], **rendering._asdict())
    paint = painter.Painter(settings, Pictures(lambda _: None, Stats()), Stats()).paint
    assert paint(runs) == paint(runs) == one_by_one(runs, rendering)


@pytest.mark.parametrize("seed", range(30))
def test_plain_lines_change_no_pixel(seed, monkeypatch):
    if seed % 3 == 0:
        monkeypatch.setattr(painter, "_CELL_BYTES", 5000)
    chance, runs, baseline = random.Random(seed), [], 0
    words = [word for word in (*WORDS, *AWKWARD, "50%", "%b", "É", "j") if not SQUARES.search(word)]
    while baseline < 400:
        typeface = Typeface(chance.choice(("serif", "sans", "mono")), *chance.choices((0, 1), k=2))
        font = Font(typeface, chance.choice((7, 13, 24)), Budget(10**6))
        for _ in range(chance.randint(1, 5)):
            glyphs = font.shape(
                " ".join(chance.choices(words, k=9))[: chance.randint(1, 70)]
            ).glyphs
            baseline += font.size * chance.choice((3, 4, 4, 4)) // 3
            if isinstance(glyphs, str):
                slack = chance.randint(-font.size // 12 * 10, 90) * glyphs.count(" ") // 10
                runs.append(PlainRun(font, 0, glyphs, slack, chance.randint(-3, 30), baseline))
    settings = Settings(width=chance.randint(400, 700), height=400, depth=chance.choice((1, 8)))
    paint = painter.Painter(settings, Pictures(lambda _: None, Stats()), Stats()).paint
    assert paint(runs) == paint(runs) == paint([run.measured() for run in runs])


@pytest.mark.parametrize("seed", range(12))
def test_a_plain_run_has_its_lines_advances(seed):
    chance = random.Random(seed)
    words = [*filter(str.isascii, WORDS), *AWKWARD, "a\xa0b", "<i>difficult</i>", "yearly"]
    html = "".join(f"<p lang=en>{' '.join(chance.choices(words, k=30))}" for _ in range(30))
    placed = page_of(html, width=chance.randint(300, 600), height=4000, font_size=18)._placed
    lines = [(line, next(iter(line.marks(0, 0)))) for line, _, _ in placed.leaves()]
    plain = [(line, mark.measured()) for line, mark in lines if isinstance(mark, PlainRun)]
    assert plain
    for line, run in plain:  # the last advance moves nothing
        assert run.advances[:-1] == line.advances()[: len(run.advances) - 1]


@pytest.mark.parametrize("seed", range(8))
def test_long_lines_are_turned_as_short_ones_are(seed):
    chance = random.Random(seed)
    size, pages = (chance.randint(500, 503), 200), []
    lines = [(chance.randint(40, 500), chance.randint(1, 9), at) for at in range(0, 200, 9)]
    for draw in (Canvas.lay, Canvas.darken):
        canvas = Canvas(bytearray(size[0] * size[1]), *size, Turntable())
        for width, height, top in lines:
            draw(canvas, random.Random(top).randbytes(width * height), height, top % 7, top)
        pages.append(canvas.finish())
    assert pages[0] == pages[1]


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_text_uses_only_the_panels_greys(depth):
    page = page_of("Quick <font color=gray><u>brown</u></font> 狐狸<hr>", depth=depth)
    assert set(page.image.tobytes()) == set(range(0, 256, 255 // (2**depth - 1)))


@pytest.mark.parametrize("tag", ["b", "i"])
def test_a_face_with_no_bold_or_italic_is_given_one(tag):
    assert page_of(f"<{tag}>字").image.tobytes() != page_of("字").image.tobytes()
