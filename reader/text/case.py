"""`text-transform`. Only glyphs change: the text stays the document's, and keeps its length."""

import re

_WORD_START = re.compile(r"(?<![\w'’\xad])[^\W\d_]")


def recased(text: str, case: str, before: str) -> str:
    """`before` is the character that comes before the text, if any."""
    if case == "capitalize":
        return _WORD_START.sub(lambda found: recased(found[0], "uppercase", ""), before + text)[
            len(before) :
        ]
    change = str.upper if case == "uppercase" else str.lower
    text = text.replace("ß", "ẞ") if case == "uppercase" else text
    if len(changed := change(text)) == len(text):
        return changed
    return "".join(change(each) if len(change(each)) == 1 else each for each in text)
