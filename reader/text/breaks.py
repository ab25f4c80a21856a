"""Where a line may end: Unicode's rules (UAX #14), tailored."""

import re
from itertools import accumulate
from unicodedata import category

from unicode_segmentation_rs import graphemes, line_break_units

from reader.text.scripts import SOFT_HYPHEN, SQUARES, UNSPACED, has_squares

# Each tailoring swaps in characters that break as wanted: (a quick test, pattern, stand-in).
# Unicode cannot tell which way a quotation mark faces, so it forbids a break on both sides.
# Where the context tells, the mark is read as a bracket.
_TAILORINGS = (
    (" (", r"[”’\"'] \((?<=\S...)", ") ("),
    ("« ", r"(?<!\S)«(?= )", "("),
    (" »", r"(?<= )»(?!\w)", ")"),
    ("—", r"—[“‘\"'](?=\w)", "—("),
    # A spaced dash does not start a line.
    *((f" {dash} ", f" {dash} ", f"\xa0{dash} ") for dash in ("—", "–", "--")),
)
_CHINESE_TAILORINGS = (
    ("“", "“", "「"),
    ("”", "”", "」"),
    ("‘", "‘", "「"),
    ("’", "(?<![A-Za-z])’|’(?![A-Za-z])", "」"),
    ('"', '："', "：「"),
    ('"', '(?<=[。！？…])"', "」"),
    ("\u3000", "\u3000", " "),  # so that punctuation holds on across it
    ("·", "·", "・"),
    ("～", "～", "・"),
)
_HANGUL = "[\uac00-\ud7a3\u1100-\u11ff\u3131-\u318e]"

# Thai has no spaces between words. Without a dictionary, these are taken to start syllables.
_THAI_SYLLABLE = (
    "(?<=[ก-ฺๅ-๎])(?=[เ-ไ])(?<![เ-ไ])"  # a vowel that is written first
    "|(?<=[ะำๆ์])(?=[ก-ฮ])(?![ก-ฮ]{1,2}[ิุ]?์)"  # after a sign that ends one, but for silent letters
    # A consonant with its vowel, unless it is the second of a pair or ends the syllable before.
    "|(?<=[งนดบยวาิ-ู่-๋])(?<![ั็])(?<![ั็][่-๋])(?<![เ-ไ][ก-ฮ])(?<![ดบ](?=[รล]))"
    "(?=[ก-ฬฮ][่-๋]?[ะ-ู](?!์))"
)
_BEFORE_ITS_CONSONANT = "เแโใไເແໂໃໄ"
_AFTER_ITS_CONSONANT = "ะาๅๆະາໆ"


def break_opportunities(text: str) -> list[int]:
    """The indexes that a line may end before, in order. The last is `len(text)`.

    None is at a soft hyphen or inside a Korean word: a word is only split when a line needs it.
    """
    if text.isascii():
        return _untailored(_tailored(text, _TAILORINGS))
    text = text.replace(SOFT_HYPHEN, "\u2060")
    if has_squares(text):
        others = UNSPACED.sub("", text)
        if SQUARES.search(others):  # and otherwise the pattern need not be compiled
            text = re.sub(_HANGUL, "a", text)
        if len(others) < len(text):
            return _untailored(_tailored(text, _CHINESE_TAILORINGS))
    # A dash stays with the word before it, as a hyphen would.
    breaks = _untailored(_tailored(text, _TAILORINGS).replace("—", "–"))
    if "า" in text or "เ" in text:  # no line of Thai is without one
        return sorted({*breaks, *(found.start() for found in re.finditer(_THAI_SYLLABLE, text))})
    return breaks


def syllable_breaks(word: str) -> list[int]:
    """Where a Korean word may be split, with no hyphen. None, for any other word."""
    return _untailored(word)[:-1] if SQUARES.search(word) and SOFT_HYPHEN not in word else []


def last_cut(text: str, most: int) -> int:
    """For a word that no line can hold: how many characters, up to `most`, to part from it.

    A cluster is never parted, even if it is more than `most`. If it can be helped, punctuation
    stays with what it belongs to.
    """
    ends = accumulate(map(len, graphemes(text, True)))
    cuts = [
        end
        for end in ends
        if end == len(text)
        or not (text[end - 1] in _BEFORE_ITS_CONSONANT or text[end] in _AFTER_ITS_CONSONANT)
    ]
    fitting = [cut for cut in reversed(cuts) if cut <= most] or cuts[:1]
    return next((cut for cut in fitting[:4] if _is_tidy(text, cut)), fitting[0])


def _is_tidy(text: str, cut: int) -> bool:
    closes = cut < len(text) and category(text[cut]) in ("Pe", "Pf", "Po")
    return not closes and category(text[cut - 1]) not in ("Ps", "Pi")


def _tailored(text: str, tailorings: tuple[tuple[str, str, str], ...]) -> str:
    for needed, pattern, stand_in in tailorings:
        if needed in text:
            text = re.sub(pattern, stand_in, text)
    return text


def _untailored(text: str) -> list[int]:
    return list(accumulate(map(len, line_break_units(text))))
