"""Bidi classes as one character each, so that the rules can be regular expressions."""

from unicodedata import bidirectional

_CODES = {
    **{"L": "L", "R": "R", "AL": "A", "": "L"},  # unassigned characters have no class
    **{"EN": "e", "AN": "a", "ES": "+", "ET": "%", "CS": ",", "NSM": "m", "BN": "x"},
    **{"ON": "n", "WS": "w", "S": "s", "B": "s"},  # layout has already parted the paragraphs
    **{"LRE": "1", "RLE": "2", "LRO": "3", "RLO": "4", "PDF": "0"},
    **{"LRI": ">", "RLI": "<", "FSI": "?", "PDI": "!"},
}
INITIATORS = "><?"
ISOLATES = INITIATORS + "!"
REMOVED = "x01234"
"""What rule X9 leaves out."""


def classes_of(text: str) -> str:
    return text.translate({ord(each): _CODES[bidirectional(each)] for each in set(text)})


def direction_of(level: int) -> str:
    return "LR"[level % 2]
