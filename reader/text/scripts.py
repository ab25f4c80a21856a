"""The kinds of character that text handling tells apart."""

import re
from codecs import utf_16_le_encode
from unicodedata import bidirectional, category, normalize


def _runs_of(characters: str) -> re.Pattern[str]:
    return re.compile(f"[{characters}][{characters}]*")  # searches twice as fast as `[…]+`


# Set in equal squares, without kerning: ideographs, kana, Hangul and their punctuation.
# Compiling takes a step for each character that is listed, so this lists all the others.
SQUARES = _runs_of(
    "^\0-\u2e7f\ua000-\uabff\ud7a4-\uf8ff\ufb00-\uff00\uff61-\U0001ffff\U00040000-\U0010ffff"
)
_BELOW_SQUARES = bytes(range(0x2E))  # high bytes
# Those of Chinese and Japanese, which put no spaces between words.
UNSPACED = re.compile(
    "[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003ffff]+"
)

# Characters whose shape or place depends on more than the next character: combining marks,
# joiners, variation selectors, and the scripts that join, stack or reorder. It includes
# all that is right-to-left, so text that shapes without it needs no other search.
CONTEXTUAL = _runs_of(
    "\u0300-\u036f\u0483-\u0489\u0590-\u109f\u1100-\u11ff\u1700-\u1cff\u1dc0-\u1dff"
    "\u200c\u200d\u20d0-\u20ff\u302a-\u302f\u3099\u309a\ua800-\uabff\ufb1d-\ufe2f\ufe70-\ufefc"
    "\u200f\u202b\u202e\u2067\U00010800-\U00011fff\U0001e800-\U0001efff\U000e0100-\U000e01ef"
)

# Scripts that stack marks well above and below the letters: Arabic, the Indic ones, Thai, Khmer.
_TALL = "[\u0600-\u109f\u1780-\u17ff]"

SOFT_HYPHEN = "\xad"
JOINER = "\u200d"
NO_GLYPH = "\0"
ISOLATE_INITIATORS = "\u2066\u2067\u2068"

_RIGHT_TO_LEFT = frozenset(("R", "AL", "AN", "RLE", "RLO", "RLI"))

# What is drawn for a character that no face has.
_STAND_INS = {"〜": "～", "〳": "／", "〴": "／", "〵": "＼", "\uf0a7": "▪", "\uf0b7": "•"}
_GETA = "〓"  # the printer's mark for an ideograph that is not in the case
_LAST_USER_DEFINED = "\ue864"  # GBK and Shift JIS put their users' own ideographs up to here
# The languages for which faces have other forms.
_REGIONAL = ("zh", "ja", "ko", "tr", "az", "fa", "ur", "sd", "mr", "ne")


def regional(language: str) -> str:
    """A BCP 47 tag, as far as it can change a glyph. Languages that are alike share fonts."""
    primary, *subtags = language.split("-")
    if primary in ("zh", "yue") and "hans" not in subtags:
        if primary == "yue" or "hk" in subtags or "mo" in subtags:
            return "zh-hk"
        if "hant" in subtags or "tw" in subtags:
            return "zh-hant"
    return primary if primary in _REGIONAL else ""


def has_squares(text: str) -> bool:
    """Curly quotes make most prose more than ASCII, and a search costs 15 ns a letter."""
    if text.isascii():
        return False
    high_bytes = utf_16_le_encode(text)[0][1::2]
    return bool(high_bytes.translate(None, _BELOW_SQUARES) and SQUARES.search(text))


def is_mostly_tall(text: str) -> bool:
    return 3 * len(re.findall(_TALL, text)) > len(text)


def is_private(character: str) -> bool:
    return category(character) == "Co"


def stand_in(character: str) -> str:
    """A character that looks like this one or says that it is lacking, or else nothing."""
    if "\ue000" <= character <= _LAST_USER_DEFINED:
        return _GETA
    plain = _STAND_INS.get(character) or normalize("NFKC", character)
    return plain if len(plain) == 1 and plain != character else ""


def has_right_to_left(text: str) -> bool:
    """Whether any of the text could be shown out of its logical order."""
    return not _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, set(text)))


def starts_right_to_left(text: str) -> bool | None:
    """By the first strong character outside isolates (UAX #9, P2). `None` if there is none."""
    depth = 0
    for character in text:
        kind = bidirectional(character)
        if not depth and kind in ("L", "R", "AL"):
            return kind != "L"
        if character in ISOLATE_INITIATORS:
            depth += 1
        elif depth and kind == "PDI":
            depth -= 1
    return None


def followers(text: str) -> str:
    """For each character, the next one, as far as it can affect this one's advance or pixels.

    A square never does. That keeps pair tables small for scripts with thousands of characters.
    """
    rest = text[1:] + NO_GLYPH
    return rest if rest.isascii() else SQUARES.sub(_no_glyphs, rest)


def _no_glyphs(run: re.Match[str]) -> str:
    return NO_GLYPH * len(run[0])
