"""Mirror images of characters (rule L4), and pairs of brackets (BD16)."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

_DEEPEST = 63
# `unicodedata` says which characters are mirrored but not into what. Their names do.
_WORDS = {"LEFT": "RIGHT", "LESS": "GREATER", "SUBSET": "SUPERSET", "PRECEDES": "SUCCEEDS"}
_WORDS |= {second: first for first, second in _WORDS.items()}
_WORD = re.compile("|".join(_WORDS))
_UNLIKE_NAMES = dict(zip("༺༻༼༽᚛᚜∈∋∉∌", "༻༺༽༼᚜᚛∋∈∌∉", strict=True))


def mirrored(text: str) -> str:
    images = {ord(each): _mirror_image(each) for each in set(text) if unicodedata.mirrored(each)}
    return text.translate(images) if images else text


def _mirror_image(character: str) -> str:
    with suppress(KeyError):
        name = _WORD.sub(lambda word: _WORDS[word[0]], unicodedata.name(character))
        character = _UNLIKE_NAMES.get(character) or unicodedata.lookup(name)
    return character


def bracket_pairs(neutrals: Iterable[tuple[int, str]]) -> list[tuple[int, int]]:
    """Takes characters with their indexes. The pairs are in the order that they open."""
    pairs = []
    opened: list[int] = []
    awaited: list[str] = []
    for at, character in neutrals:
        if not unicodedata.mirrored(character):
            continue
        category, bracket = unicodedata.category(character), unicodedata.normalize("NFD", character)
        if category == "Ps":
            if len(opened) == _DEEPEST:
                return []
            opened.append(at)
            awaited.append(_mirror_image(bracket))
        elif category == "Pe" and bracket in awaited:
            while awaited.pop() != bracket:
                opened.pop()
            pairs.append((opened.pop(), at))
    return sorted(pairs)
