"""The incremental lexer: chunks of text in, tokens with source offsets out.

The tokens are the same wherever the chunks are cut, and lexing can resume at any token's start.
"""

import re
from collections.abc import Generator, Iterable, Iterator
from typing import Any, Final

from reader.budget import Budget
from reader.markup import references
from reader.markup.tags import TAG, Tag

TEXT: Final = "text"  # the value is source text; its character references are not yet decoded
LITERAL: Final = "literal"  # the value is text in which `&` means itself
MARKUP: Final = "tag"  # the value is a Tag
SKIPPED: Final = "skipped"  # a comment, doctype or server-side block; there is no value

Token = tuple[str, Any, int, int]
"""Kind, value, start and end. Plain tuples: a skim makes hundreds of thousands."""

LONGEST_TEXT = 4096
LONGEST_SERVER_BLOCK = 256 * 1024
_LOOK_AHEAD = LONGEST_TEXT + references.LONGEST
_LONGEST_KNOWN_TAG = 200

# Elements whose content holds no tags, and the kind of token that it makes.
RAW_TEXT = {
    **dict.fromkeys(("script", "style", "xmp", "iframe", "plaintext"), LITERAL),
    **dict.fromkeys(("title", "textarea"), TEXT),
}
# Where long text is cut, best first. Layout may have to end a line there.
_CUTS = (".\n", ".\r\n", "\n", ". ", "。", "\r", " ")
_COMMENT_END = re.compile(r"--!?>")
_SERVER_START = re.compile(r"<\?(?:php|=|\s)|<%", re.IGNORECASE)
_TAG_START = re.compile(r"</?[a-zA-Z]")
_SCRIPT_MARK = re.compile(r"<!(?=--)|-->|</?script(?=[\t\n\f\r />])", re.IGNORECASE | re.ASCII)

_known_tags: dict[str, Tag] = {}
_known_tags_budget = Budget(256 * 1024)


def tokens(chunks: Iterable[str], offset: int = 0, inside: str = "") -> Iterator[Token]:
    """Tokens of the text that starts at `offset`, directly within an element named `inside`."""
    return _Lexer(iter(chunks), offset).run(inside)


class _Lexer:
    """`text` is a window on the source that starts at offset `base`. Indexes are into it."""

    def __init__(self, chunks: Iterator[str], offset: int) -> None:
        self.chunks = chunks
        self.text = ""
        self.base = offset

    def run(self, inside: str) -> Iterator[Token]:
        at = (yield from self._raw_text(0, inside)) if inside in RAW_TEXT else 0
        known = _known_tags.get
        while self._slide(at):
            text, base, at = self.text, self.base, 0
            trusted = max(len(text) - _LOOK_AHEAD, 1)
            # The hot loop of a skim. `find` and a table of tags seen before take about 0.3 µs
            # a token, so the regular expressions meet each distinct tag only once.
            while at < trusted:
                if text[at] != "<":
                    end = text.find("<", at, at + LONGEST_TEXT)
                    if end < 0:
                        end = self._cut(at)
                    yield TEXT, text[at:end], base + at, base + end
                    at = end
                    continue
                end = text.find(">", at, at + _LONGEST_KNOWN_TAG) + 1
                tag = known(text[at:end])
                if tag is None:
                    kind, tag, end = self._markup(at)
                    text = self.text
                    if kind != MARKUP:
                        yield kind, tag, base + at, base + end
                        at = end
                        continue
                yield MARKUP, tag, base + at, base + end
                at = end
                if tag.name in RAW_TEXT and not (tag.closes or tag.empty):
                    at = yield from self._raw_text(at, tag.name)
                    break

    def _slide(self, at: int) -> bool:
        """Start the window at `at`, with the look-ahead filled. False at the end of the source."""
        self.text = self.text[at:]
        self.base += at
        self._reach(_LOOK_AHEAD + 1)
        return bool(self.text)

    def _reach(self, length: int) -> bool:
        """Extend the window to `length` if the source allows. False if nothing was added."""
        parts, held = [self.text], len(self.text)
        while held < length and (chunk := next(self.chunks, None)) is not None:
            parts.append(chunk)
            held += len(chunk)
        grew = held > len(self.text)
        self.text = "".join(parts)
        return grew

    def _grow(self) -> bool:
        """Double the window, so that a long token costs time in proportion to its length."""
        return self._reach(2 * len(self.text) + 1)

    def _cut(self, at: int) -> int:
        """Where text ends if no tag ends it first. Never inside a reference or a CRLF."""
        text, end = self.text, at + LONGEST_TEXT
        if end >= len(text):
            return len(text)
        end -= text[end - 1] == "\r"
        for cut in _CUTS:
            if (found := text.rfind(cut, at, end)) >= 0:
                return found + len(cut)
        reference = text.rfind("&", end - references.LONGEST, end)
        return end if reference < 0 else reference

    def _markup(self, at: int) -> tuple[str, Any, int]:
        """The kind, value and end of whatever starts with the `<` at `at`."""
        text = self.text
        if _TAG_START.match(text, at):
            return self._tag(at)
        if text.startswith("<!--", at):
            abrupt = text.startswith((">", "->"), at + 4)
            return SKIPPED, None, self._past(at + 4, re.compile(">") if abrupt else _COMMENT_END)
        if _SERVER_START.match(text, at) and (end := self._server_block_end(at)):
            return SKIPPED, None, end
        if text.startswith(("<!", "<?", "</"), at):
            return SKIPPED, None, self._past(at + 2, re.compile(">"))
        return TEXT, "<", at + 1

    def _tag(self, at: int) -> tuple[str, Any, int]:
        while True:
            found = TAG.match(self.text, at)
            # A server-side block that runs past the window could still move the tag's end.
            if found and not ("<" in found["attrs"] and self._reach(found.end() + _LOOK_AHEAD)):
                break
            if not found and not self._grow():
                return SKIPPED, None, len(self.text)
        tag, source = Tag.from_match(found), found[0]
        if len(source) <= _LONGEST_KNOWN_TAG and "<" not in tag.raw_attrs:
            _known_tags_budget.store(_known_tags, source, tag, 4 * len(source))
        return MARKUP, tag, found.end()

    def _past(self, at: int, ending: re.Pattern[str]) -> int:
        """The index after the next `ending`, or the end of the source."""
        while not (found := ending.search(self.text, at)):
            if not self._grow():
                return len(self.text)
        return found.end()

    def _server_block_end(self, at: int) -> int | None:
        ending, limit = self.text[at + 1] + ">", at + LONGEST_SERVER_BLOCK
        while (found := self.text.find(ending, at + 2, limit)) < 0:
            if len(self.text) >= limit or not self._grow():
                return None
        return found + 2

    def _raw_text(self, at: int, name: str) -> Generator[Token, None, int]:
        """Yield the content of a raw-text element, and return the index of its end tag."""
        if name == "script":  # one token, because where it ends depends on all of it
            end = self._script_end(at)
            if end > at:
                yield LITERAL, self.text[at:end], self.base + at, self.base + end
            return end
        end_tag = re.compile("(?!)" if name == "plaintext" else rf"(?ai)</{name}[\t\n\f\r />]")
        while True:
            if len(self.text) - at <= _LOOK_AHEAD:
                self._slide(at)
                at = 0
            found = end_tag.search(self.text, at, at + _LOOK_AHEAD)
            end = found.start() if found else self._cut(at)
            if end == at:
                return end
            yield RAW_TEXT[name], self.text[at:end], self.base + at, self.base + end
            at = end

    def _script_end(self, at: int) -> int:
        """Inside `<!-- -->`, a script may write a whole `<script></script>` of its own."""
        while True:
            commented = nested = False
            for found in _SCRIPT_MARK.finditer(self.text, at):
                match found[0].lower():
                    case "<!":
                        commented = True
                    case "-->":
                        commented = nested = False
                    case "<script":
                        nested = commented
                    case _ if nested:
                        nested = False
                    case _:
                        return found.start()
            if not self._grow():
                return len(self.text)
