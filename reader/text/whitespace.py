"""White space as HTML shows it. Nothing here adds, drops or reorders any other character."""

import re

from reader.text.scripts import UNSPACED, has_squares

_SPACE = "\t\n\v\f\r "
_LINE_END = re.compile(r"(?<![\t ])[\t ]*+[\n\r][\t\n\r ]*+")
_SHARED_PUNCTUATION = "“”‘’…—"
TAB_STOP = 8


class Collapser:
    """Takes a paragraph's pieces of text in order, and gathers what shows of each in `texts`."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self._last = -1  # which of `texts` is the last with anything in it
        self._after_newline = False
        self._column = 0

    def add_preformatted(self, text: str) -> None:
        if "\t" in text:
            indent = self._column % TAB_STOP
            text = (" " * indent + text).expandtabs(TAB_STOP)[indent:]
        self._after_newline = False
        self._append(text)

    def add(self, text: str) -> None:
        if text.isalnum() and not self._after_newline:  # most cells of a table, and most emphasis
            self._append(text)
            return
        if not text.isascii():
            text = join_unspaced_lines(text)
        words = _single_spaced(text)
        before = self.texts[self._last] if self._last >= 0 else ""
        leading = text[: len(text) - len(text.lstrip(_SPACE))]
        space = " " if leading and before and before[-1] != " " else ""
        self._after_newline |= "\n" in leading
        if words:
            if before and self._after_newline and self._runs_on(words[0]):
                self.texts[self._last], space = before.rstrip(" "), ""
            trailing = text[len(text.rstrip(_SPACE)) :]
            self._after_newline = "\n" in trailing
            words += " " if trailing else ""
        self._append(space + words)

    def _runs_on(self, first: str) -> bool:
        # Since the last word there is at most one piece that holds a space, and some empty ones.
        last = next((text.rstrip(" ")[-1] for text in reversed(self.texts) if text.strip(" ")), "")
        return _needs_no_gap(last, first)

    def _append(self, text: str) -> None:
        if text:
            self._last = len(self.texts)
            self._column += len(text)
        self.texts.append(text)


def join_unspaced_lines(text: str) -> str:
    """Take out the ends of source lines in scripts that have no spaces."""
    is_wrapped = "\n" in text and has_squares(text) and UNSPACED.search(text)
    return _LINE_END.sub(_join_lines, text) if is_wrapped else text


def _single_spaced(text: str) -> str:
    # Unlike those of str, the methods of bytes leave no-break and ideographic spaces alone.
    # Most text has its extra spaces at the ends of lines, and there are fewer lines than words.
    data = b" ".join(map(bytes.strip, text.encode().strip().splitlines()))
    if b"  " in data or 9 in data or 11 in data or 12 in data:
        data = b" ".join(data.split())
    return data.decode()


def _join_lines(found: re.Match[str]) -> str:
    text, (start, end) = found.string, found.span()
    return "" if _needs_no_gap(text[start - 1 : start], text[end : end + 1]) else found[0]


def _needs_no_gap(before: str, after: str) -> bool:
    """Whether a source newline between these characters is only the end of a source line."""
    others = [character for character in (before, after) if not UNSPACED.match(character)]
    return not others or (len(others) == 1 and others[0] != "" and others[0] in _SHARED_PUNCTUATION)
