"""What each token does to the open elements: HTML's tree construction, as far as a stream can."""

import re
from functools import lru_cache

from reader.markup import elements
from reader.markup.elements import IMPLIED
from reader.markup.lexer import CDATA, CDATA_START, LITERAL, MORE_CDATA, SKIPPED, Token
from reader.markup.open_elements import BODY_DEPTH, OpenElements
from reader.markup.rules import (
    COLUMNS,
    ESCAPED,
    FALLBACK,
    FLOW,
    GRID,
    MATH,
    PROLOGUE,
    RAW,
    RULES,
    SVG,
)
from reader.markup.tags import Tag

_BLANK = "\0\t\n\f\r "
_XML_PROLOG = re.compile(r"<\?xml\s")
# What `noscript` and `noframes` hold is for us to show, so it has to be able to start the body.
_STILL_PROLOGUE = ("frameset", "noframes", "noscript")
_ESCAPED_TAG = r"\s*&lt;[a-zA-Z!]"
_HTML_TYPES = ("application/xhtml+xml", "text/html")


class Repair:
    """Applies tokens to `stack`. It is also the lexer's `Context`."""

    def __init__(self, stack: OpenElements, *, xml: bool, break_end: int) -> None:
        self.stack = stack
        self.xml = xml
        self.break_end = break_end
        """Where the last `<br>` ended. XHTML's `<br></br>` is one break, not two."""

    @property
    def foreign(self) -> bool:
        return self.stack.top.foreign

    def text(self, token: Token) -> None:
        """Take any token that is not a tag."""
        stack, (kind, text, start, _) = self.stack, token
        if kind is SKIPPED:
            self.xml |= not stack.top.depth and bool(_XML_PROLOG.match(text))
            return
        if stack.top.tag.name == "noscript" and self._is_escaped_markup(text):
            return
        if kind is CDATA or kind is MORE_CDATA:
            inner = start + len(CDATA_START) if kind is CDATA else start
            token = LITERAL, text, inner, inner + len(text)
        if text.strip(_BLANK):
            self._before_content(start)
        if text and stack.top.depth >= BODY_DEPTH:
            stack.events.append(token)

    def start_tag(self, tag: Tag, start: int, end: int) -> None:
        stack = self.stack
        if stack.top.content is ESCAPED:  # so it was not all escaped, or was never closed
            in_head = stack.top.parent.content is PROLOGUE
            stack.top = stack.top._replace(content=PROLOGUE if in_head else FALLBACK)
        content = stack.top.content
        if content is SVG or content is MATH:
            if not _ends_foreign(tag):
                self._start_foreign(tag, content, start, end)
                return
            stack.leave_foreign(start)
        elif content is PROLOGUE and self._start_in_prologue(tag, start, end):
            return
        if tag.name in elements.TABLE_PLACES:
            self._start_table_part(tag, start, end)
        elif tag.name in elements.SKELETON:
            self._start_late_body(tag, start, end)
        else:
            self._start_in_body(_as_img(tag) if tag.name == "image" else tag, start, end)

    def end_tag(self, name: str, start: int, end: int) -> None:
        """`</head>`, `</body>` and `</html>` close nothing: what follows may still go in them."""
        stack = self.stack
        if name in ("br", "p"):
            stack.leave_foreign(start)
        if element := stack.find_foreign(name):
            stack.close(element, start, end)
        elif stack.forget_formatting(name):
            return
        elif element := stack.find(elements.written_ending(name)):
            if name == "form" and stack.top.tag.name == "p":
                stack.pop(start, start)
            stack.close(element, start, end)
        elif name == "p" and stack.top.content is not PROLOGUE:
            self._leave_columns(start)
            stack.add_empty(IMPLIED["p"], start, end)
        elif name == "br" and not (self.xml and start == self.break_end):
            self.start_tag(IMPLIED["br"], start, end)

    def finish(self, at: int) -> None:
        stack = self.stack
        stack.pop_to(BODY_DEPTH, at)
        if stack.top.content is PROLOGUE and stack.top.tag.name != "frameset":
            self._open_body(IMPLIED["body"], at, at)
        stack.pop_to(0, at)

    def _is_escaped_markup(self, text: str) -> bool:
        """A browser that runs scripts holds `noscript` as text, and may save it so."""
        stack = self.stack
        if not stack.top.foreign and re.match(_ESCAPED_TAG, text):
            stack.top = stack.top._replace(content=ESCAPED)
        return stack.top.content is ESCAPED

    def _before_content(self, at: int) -> None:
        content = self.stack.top.content
        if content is PROLOGUE:
            self._open_body(IMPLIED["body"], at, at)
        elif content not in (RAW, SVG, MATH):
            self._leave_columns(at)
            self.stack.reopen_formatting(at)

    # The skeleton.

    def _start_in_prologue(self, tag: Tag, start: int, end: int) -> bool:
        """False if the tag is body content. The body is then open for it."""
        stack, name = self.stack, tag.name
        if name in ("html", "head"):
            self.xml |= name == "html" and "xmlns" in tag.attrs
            depth = int(name == "head")
            if name == "html":
                self._start_late_root(tag, start)
            self._imply_skeleton(depth, start)
            if stack.top.depth == depth:
                stack.open(tag, start, end, PROLOGUE)
        elif name == "body":
            self._open_body(tag, start, end)
        elif name == "frameset" and not stack.nearest(("frameset",)):
            self._leave_head(start)
            stack.open(tag, start, end, PROLOGUE)
        elif name in elements.HEAD_CONTENT or name in elements.FRAMESET_CONTENT:
            self._imply_skeleton(BODY_DEPTH, start)
            self._open(tag, start, end, PROLOGUE if name in _STILL_PROLOGUE else "")
        else:
            self._open_body(IMPLIED["body"], start, start)
            return False
        return True

    def _imply_skeleton(self, depth: int, at: int) -> None:
        for name in ("html", "head")[self.stack.top.depth : depth]:
            self.stack.open(IMPLIED[name], at, at, PROLOGUE)

    def _leave_head(self, at: int) -> None:
        self._imply_skeleton(BODY_DEPTH, at)
        self.stack.pop_to(BODY_DEPTH - 1, at)

    def _open_body(self, tag: Tag, start: int, end: int) -> None:
        self._leave_head(start)
        self.stack.open(tag, start, end)

    def _start_late_root(self, tag: Tag, start: int) -> None:
        """A `meta` put before `<html>` implies a root that lacks its language and direction."""
        top = self.stack.top
        if tag.attrs and top.tag is IMPLIED["head"] and top.parent.tag is IMPLIED["html"]:
            self.stack.pop_to(0, start)

    def _start_late_body(self, tag: Tag, start: int, end: int) -> None:
        """A stray image in the head starts the body early, but the style sheets need its class.

        Browsers add the attributes to the body that is open. A stream can only start another.
        """
        if tag.name == "body" and self.stack.top.tag is IMPLIED["body"] and tag.attrs:
            self._open_body(tag, start, end)

    # The body.

    def _start_in_body(self, tag: Tag, start: int, end: int) -> None:
        stack, name = self.stack, tag.name
        if name != "template":
            self._leave_columns(start)
        if name == "form" and stack.top.content is GRID:  # it must not come between row and cell
            stack.add_empty(tag, start, end)
            return
        if name == "br":
            self.break_end = end
        if self._end_implied(name, start) == "select" == name:  # a slip for `</select>`
            return
        if stack.cut_short and name not in elements.UNFORMATTED:
            stack.reopen_formatting(start)
        if name in elements.HOLDS_HTML:
            self._start_foreign(tag, RULES[name].content, start, end)
        else:
            self._open(tag, start, end)

    def _end_implied(self, name: str, at: int) -> str:
        """Close what a start tag ends, and return the name of the last such element."""
        stack, closed = self.stack, ""
        if name in ("a", "nobr"):
            stack.forget_formatting(name)
        for bit, ending in RULES[name].endings:
            if stack.top.endable & bit and (element := stack.find(ending)):
                stack.close(element, at, at)
                closed = element.tag.name
        return closed

    def _start_table_part(self, tag: Tag, start: int, end: int) -> None:
        """Outside a table the tag is dropped."""
        stack, places = self.stack, elements.TABLE_PLACES[tag.name]
        if holder := stack.nearest(places):
            stack.pop_to(holder.depth, start)
            stack.cut_short = ()
            for name in places[holder.tag.name]:
                stack.open(IMPLIED[name], start, start)
            self._open(tag, start, end)

    def _leave_columns(self, at: int) -> None:
        if self.stack.top.content is COLUMNS:
            self.stack.pop(at, at)

    def _start_foreign(self, tag: Tag, language: str, start: int, end: int) -> None:
        if tag.empty:
            self.stack.add_empty(tag, start, end)
        else:
            self.stack.open_foreign(tag, start, end, _foreign_content(tag, language))

    def _open(self, tag: Tag, start: int, end: int, content: str = "") -> None:
        stack, name = self.stack, tag.name
        # Browsers let `<script/>` or `<title/>` swallow the rest of the text.
        if name in elements.VOID or (tag.empty and (self.xml or RULES[name].content is RAW)):
            stack.add_empty(tag, start, end)
            return
        if name in elements.SCOPES:
            stack.cut_short = ()
        stack.open(tag, start, end, content)


def _ends_foreign(tag: Tag) -> bool:
    if tag.name == "font":
        return any(name in tag.attrs for name in ("color", "face", "size"))
    return tag.name in elements.ENDS_FOREIGN


def _foreign_content(tag: Tag, language: str) -> str:
    if tag.name == "annotation-xml" and tag.attrs.get("encoding", "").lower() in _HTML_TYPES:
        return FLOW
    if tag.name in elements.HOLDS_HTML[language]:
        return FLOW
    return SVG if tag.name == "svg" else language


@lru_cache(maxsize=2)  # a tag may hold a whole picture
def _as_img(image: Tag) -> Tag:
    return Tag("img", image.raw_attrs)
