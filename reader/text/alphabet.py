"""A number for each pair of characters, so that what is known of pairs can be kept in an array.

The numbers come as a string, which `codecs.charmap_encode` looks up and joins in one call.
"""

import codecs

from reader.text.scripts import CONTEXTUAL, NO_GLYPH, has_squares

FREE_CODES = range(0xD8, 0x100)
"""No character has these: second in a pair, they would make a surrogate."""
_SPACE = b"\x01"
_UNUSED = "\ufffe"


class Alphabet:
    """Gives each character that it meets a code of one byte."""

    def __init__(self) -> None:
        self._characters = ""
        self._learn(NO_GLYPH)
        self._learn(" ")

    @property
    def pair_count(self) -> int:
        """Every pair's number so far is less than this."""
        return 256 * len(self._characters)

    def pairs(self, text: str, spaces: bytes | None = None) -> str | None:
        """Of each character and the next. `None` unless all are shaped by pairs, and get codes.

        `spaces` must have one of the `FREE_CODES` for each space, for the pair that it starts.
        """
        try:
            codes, _ = codecs.charmap_encode(text, "strict", self._codes)
        except UnicodeEncodeError:
            return self.pairs(text, spaces) if self._learn(text) else None
        firsts = codes
        if spaces is not None:
            if len(spaces) != codes.count(_SPACE):
                return None
            firsts = codes.replace(b"%", b"%%").replace(_SPACE, b"%c") % tuple(spaces)
        both = bytearray(2 * len(text) - 2)
        both[::2], both[1::2] = firsts[:-1], codes[1:]
        return codecs.utf_16_le_decode(both)[0]

    def characters(self, pair: int) -> tuple[str, str]:
        second, first = divmod(pair, 256)
        return " " if first in FREE_CODES else self._characters[first], self._characters[second]

    def _learn(self, text: str) -> bool:
        if has_squares(text):
            return False
        new = "".join(set(text).difference(self._characters))
        if len(self._characters) + len(new) > FREE_CODES.start or max(new) >= _UNUSED:
            return False
        if CONTEXTUAL.search(new):
            return False
        self._characters += new
        self._codes = codecs.charmap_build(self._characters.ljust(256, _UNUSED))
        return True
