"""The advances of an alphabet's pairs in an array, which measures a paragraph in half the time."""

from codecs import charmap_encode
from collections.abc import Mapping

from reader.text.alphabet import Alphabet
from reader.text.scripts import NO_GLYPH

TABLE_BYTES = 256 * 256
_UNKNOWN = b"\xff"
_FEW = 200


class PairTable:
    """Remembers what `advances` says."""

    def __init__(self, advances: Mapping[tuple[str, str], int]) -> None:
        self._advances = advances
        self._alphabet = Alphabet()
        self._table = bytearray()

    def advances(self, text: str) -> list[int] | None:
        """For two or more characters. `None` unless all are in the alphabet."""
        if (pairs := self._alphabet.pairs(text + NO_GLYPH)) is None:
            return None
        self._table += _UNKNOWN * (self._alphabet.pair_count - len(self._table))
        known = self._look_up(pairs)
        if known.count(_UNKNOWN) > _FEW:  # early in a book, when each comes many times
            for pair in set(pairs):
                self._fill(ord(pair))
            known = self._look_up(pairs)
        advances, at = list(known), -1
        while (at := known.find(_UNKNOWN, at + 1)) >= 0:
            advances[at] = self._fill(ord(pairs[at]))
        return advances

    def _look_up(self, pairs: str) -> bytes:
        return charmap_encode(pairs, "strict", self._table)[0]

    def _fill(self, pair: int) -> int:
        advance = self._advances[self._alphabet.characters(pair)]
        self._table[pair] = min(advance, ord(_UNKNOWN))
        return advance
