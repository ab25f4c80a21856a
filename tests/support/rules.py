"""The seven rules that always hold (docs/api.md), as checks on any document."""

import random
import time
from collections import Counter
from dataclasses import replace
from operator import le, lt
from typing import NamedTuple

from tests.support.reading import backwards, forwards, ink, pixels, unpainted


class Seen(NamedTuple):
    pixels: int
    text: str
    position: str


def seen(page):
    return Seen(pixels(page), ink(page.text), page.position)


class Rules:
    """`opener(settings)` opens the document, and `text` is what it shows.

    If `text` is `None`, another test vouches for what paging forwards shows.
    Floats, and rows that cross pages, show text out of order; then pass `in_order=False`.
    """

    def __init__(self, opener, text, settings, samples=4, in_order=True, each_page=None):
        self.in_order = in_order
        self.open, self.settings = opener, settings
        self.random = random.Random(0)
        with opener(settings) as book:
            self.pages = []
            for page in forwards(book):
                self._words_stay_inside(page)
                if each_page:
                    each_page(page)
                self.pages.append(seen(page))
        self.text = "".join(page.text for page in self.pages) if text is None else ink(text)
        self.sample = self.random.sample(range(len(self.pages)), min(samples, len(self.pages)))

    def check_all(self):
        self.every_character_shows_once()
        self.next_then_prev_returns()
        self.goto_page_equals_turning()
        self.positions_reopen()
        self.settings_come_back()
        self.caches_change_no_pixel()
        self.every_turn_makes_progress()

    def every_character_shows_once(self):
        self._is_the_text("".join(page.text for page in self.pages))
        with unpainted(), self.open(self.settings) as book:
            assert book.goto(fraction=1.0).is_last
            self._is_the_text("".join([ink(page.text) for page in backwards(book)][::-1]))

    def _is_the_text(self, shown):
        assert shown == self.text if self.in_order else Counter(shown) == Counter(self.text)

    def next_then_prev_returns(self):
        with self.open(self.settings) as book:
            for _ in self.sample:
                book.goto(fraction=self.random.random())
                for _ in range(self.random.randint(0, 2)):
                    book.prev()
                here = seen(book.page)
                if book.next():
                    assert seen(book.prev()) == here

    def goto_page_equals_turning(self):
        with self.open(self.settings) as book:
            for index in self.sample:
                assert seen(book.goto(page=index + 1)) == self.pages[index]
                assert book.page.number == index + 1
                if index:
                    assert seen(book.prev()) == self.pages[index - 1]
            assert book.count_pages() == len(self.pages)

    def positions_reopen(self):
        for index in self.sample:
            page = self.pages[index]
            with self.open(self.settings) as book:
                assert seen(book.goto(position=page.position)) == page
                if earlier := book.prev():
                    assert book.goto(position=earlier.position).position == earlier.position
            with unpainted(), self.open(self._other_settings()) as book:
                book.goto(position=page.position)
                if self.in_order:
                    self._holds(book, sum(len(before.text) for before in self.pages[:index]))

    def _holds(self, book, at):
        """The current page must show the place that follows the first `at` characters."""
        position, shown = book.page.position, len(ink(book.page.text))
        start = self.text.find(ink(book.page.text))
        if not 0 <= start == self.text.rfind(ink(book.page.text)):  # then count what is before it
            start = sum(len(ink(page.text)) for page in backwards(book)) - shown
        assert start <= at <= start + shown, position

    def settings_come_back(self):
        other = self._other_settings()
        with self.open(self.settings) as book:
            for turns in range(len(self.sample)):
                book.goto(fraction=self.random.random())
                if turns % 2:
                    book.prev()
                here = seen(book.page)
                book.configure(width=other.width, font_size=other.font_size)
                book.configure(line_height=1.7)
                names = ("width", "font_size", "line_height")
                book.configure(**{name: getattr(self.settings, name) for name in names})
                assert seen(book.page) == here

    def caches_change_no_pixel(self):
        walks = []
        for prefetch in (0, 2):
            chance, walk = random.Random(1), []
            with self.open(replace(self.settings, prefetch=prefetch)) as book:
                for _ in range(30):
                    roll = chance.random()
                    if roll < 0.1:
                        book.goto(fraction=chance.random())
                    elif roll < 0.2:
                        book.idle(0.001 * prefetch)
                    else:
                        book.next() if roll < 0.6 else book.prev()
                    time.sleep(chance.choice((0, 0.001)) * prefetch)
                    walk.append(seen(book.page))
            walks.append(walk)
        assert walks[0] == walks[1]

    def every_turn_makes_progress(self):
        positions = [page.position for page in self.pages]
        assert len(set(positions)) == len(positions)

    def _words_stay_inside(self, page):
        assert page.image.size == (self.settings.width, self.settings.height)
        assert "".join(word.text for word in page.words) == ink(page.text)
        if page.words:
            lefts, tops, rights, bottoms = zip(*(word.box for word in page.words), strict=True)
            assert min(lefts) >= 0 and max(rights) <= self.settings.width
            assert min(tops) >= 0 and max(bottoms) <= self.settings.height
            # A lone accent has no length along its line, but no line has no extent.
            across, down = (lt, le) if page._placed.geometry.vertical else (le, lt)
            assert all(map(across, lefts, rights)) and all(map(down, tops, bottoms))

    def _other_settings(self):
        size = self.settings.font_size
        return replace(self.settings, width=self.settings.width + 37, font_size=size * 3 // 4)
