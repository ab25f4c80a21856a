"""Seeded documents of tables and floats, in which no word comes twice."""

import random
from itertools import count

from tests.support.reading import black_picture

TABLES = (
    "", "", "border=1", "border=1 cellpadding=9 cellspacing=4", "width=100%", "width=900",
    "align=center", "dir=rtl border=1", "style='border:2px solid; background:#eee'",
)  # fmt: skip
CELLS = (
    *("",) * 8, "colspan=2", "colspan=9", "rowspan=2", "rowspan=3 colspan=2", "rowspan=0",
    "valign=bottom", "valign=middle align=right", "width=70%", "width=400", "bgcolor=gray",
    "style='font-size:200%'", "style='display:block'",
)  # fmt: skip
FLOATS = ("float:left", "float:right", "float:right; width:30%; border:1px solid", "clear:both")


class Document:
    def __init__(self, seed):
        self._random, self._numbers, self._words = random.Random(seed), count(), []
        self.html = "".join(self._block(0) for _ in range(5))
        self.text = " ".join(self._words)

    def _text(self, most):
        chance = self._random
        words = [
            f"w{next(self._numbers)}" + "x" * chance.choice((0, 0, 0, 3, 3, 12))
            for _ in range(chance.randint(0, most))
        ]
        self._words += words
        return " ".join(words) + " "

    def _picture(self, attributes=""):
        size = self._random.choices((10, 60, 200, 2000), k=2)
        return f'<img {attributes} src="{black_picture(*size)}">'

    def _block(self, depth):
        chance = self._random
        return chance.choice(
            (
                lambda: f"<p>{self._text(40)}</p>",
                lambda: f"<ul><li>{self._text(6)}<li>{self._text(6)}</ul>",
                lambda: f"<pre>{self._text(4)}\n{self._text(4)}</pre>",
                lambda: f"<p>{self._text(3)}{self._picture('align=left')}{self._text(60)}</p>",
                lambda: (
                    f"<div style='{chance.choice(FLOATS)}'>{self._text(9)}</div>{self._text(40)}"
                ),
                self._picture,
                *(lambda: self._table(depth + 1),) * max(5 - 3 * depth, 0),
            )
        )()

    def _cell(self, name, depth):
        chance = self._random
        roll = chance.random()
        inside = self._block(depth) if roll < 0.15 else self._text(90 if roll < 0.19 else 3)
        return f"<{name} {chance.choice(CELLS)}>{inside}" + chance.choice((f"</{name}>", ""))

    def _table(self, depth):
        chance, columns = self._random, self._random.choice((1, 2, 3, 3, 7))

        def row(name):
            ragged = columns + chance.choice((0, 0, 0, -1, 2))
            stray = self._text(2) if chance.random() < 0.05 else ""
            return f"<tr>{stray}" + "".join(self._cell(name, depth) for _ in range(ragged))

        parts = [f"<table {chance.choice(TABLES)}>"]
        for part in (
            lambda: f"<caption>{self._text(5)}</caption>",
            lambda: "<col width=20%><col span=2 bgcolor=silver>",
            lambda: f"<thead>{row('th')}</thead>",
            lambda: f"<tfoot>{row('td')}</tfoot>",
        ):
            parts.append(part() if chance.random() < 0.4 else "")
        parts += [row("td") for _ in range(chance.randint(0, 14 // depth**2))]
        return "".join(parts) + "</table>"
