"""Opening and reading books, briefly."""

import base64
import io
import zlib
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

from PIL import Image, ImageOps

from reader import Book, Settings
from reader.paint.painter import Painter

MARGIN = 10


def book_of(html, **settings):
    usual = {"width": 400, "height": 600, "font_size": 20, "margin": MARGIN, "prefetch": 0}
    return Book.from_html(html, Settings(**usual | settings))


def page_of(html, **settings):
    with book_of(html, **settings) as book:
        return book.page


@contextmanager
def unpainted():
    """For a pass that reads only text and boxes. Painting would take half of its time."""
    blank = cache(bytearray)

    def paint(painter, marks, **_):
        return blank(painter._settings.width * painter._settings.height)

    with patch.object(Painter, "paint", paint):
        yield


def forwards(book):
    yield book.page
    while page := book.next():
        yield page


def backwards(book):
    yield book.page
    while page := book.prev():
        yield page


def text_of(html, **settings):
    with book_of(html, **settings) as book:
        return "\n".join(page.text for page in forwards(book))


def boxes(html, **settings):
    return {word.text: word.box for word in page_of(html, **settings).words}


def lines(page):
    rows = {}
    for word in page.words:
        rows.setdefault(word.box[1], []).append(word)
    return list(rows.values())


def line_texts(html, **settings):
    return [" ".join(word.text for word in line) for line in lines(page_of(html, **settings))]


def ink(text):
    """Text without its white space."""
    return "".join(text.split())


def pixels(page):
    return zlib.crc32(page.image.tobytes())


def looks_like(html, other, **settings):
    return pixels(page_of(html, **settings)) == pixels(page_of(other, **settings))


def ink_box(image):
    return ImageOps.invert(image).getbbox()


def encoded(image, format="PNG", **options):
    buffer = io.BytesIO()
    image.save(buffer, format, **options)
    return buffer.getvalue()


def data_url(data):
    return "data:image/png;base64," + base64.b64encode(data).decode()


def black_picture(width, height):
    return data_url(encoded(Image.new("L", (width, height))))


def prose(paragraphs, words=60):
    """Paragraphs in which no word comes twice."""
    return "".join(
        "<p>" + " ".join(f"p{paragraph}w{word}" for word in range(words)) + "</p>\n"
        for paragraph in range(paragraphs)
    )


def assert_no_overlap(page):
    """Every word is inside the page, and clear of every other."""
    (width, height), above = page.image.size, []
    for word in sorted(page.words, key=lambda word: word.box[1]):
        left, top, right, bottom = word.box
        assert 0 <= left <= right <= width and 0 <= top < bottom <= height
        above = [box for box in above if box[3] > top]
        if left < right:
            crossed = [box for box in above if box[0] < right and left < box[2]]
            assert not crossed, (word, page.position)
            above.append(word.box)
