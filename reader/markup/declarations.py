"""What a comment or a doctype says. The lexer only finds where they end."""

import re
from typing import NamedTuple

from reader.markup.references import decode_literal
from reader.markup.tags import fold_name

_COMMENT_END = re.compile(r"\A-?>\Z|(?:--!?>|--!|--?)\Z")  # the source may end part-way through
_DOCTYPE = re.compile(r"(?ai)<!doctype[\t\n\f ]*([^\t\n\f ]*)[\t\n\f ]*(public|system)?[\t\n\f ]*")
_IDENTIFIER = re.compile(r"""(?s)(["'])(.*?)(\1|\Z)[\t\n\f ]*""")


class Comment(NamedTuple):
    data: str


class Doctype(NamedTuple):
    name: str | None
    public_id: str | None
    system_id: str | None
    forces_quirks: bool


def declaration(source: str) -> Comment | Doctype | None:
    """The meaning of a SKIPPED token's value, if HTML gives it one."""
    text = decode_literal(source)
    if text.startswith("<!--"):
        return Comment(_COMMENT_END.sub("", text[4:], count=1))
    inner = text.removesuffix(">")
    if found := _DOCTYPE.match(inner):
        return _doctype(found, closed=inner != text)
    if text.startswith("<?"):
        return Comment(inner[1:])
    return Comment(inner[2:]) if text.startswith(("<!", "</")) and text != "</>" else None


def _doctype(start: re.Match[str], *, closed: bool) -> Doctype:
    name, keyword = fold_name(start[1]), (start[2] or "").lower()
    fields = {"public": ["public", "system"], "system": ["system"], "": []}[keyword]
    identifiers: dict[str, str] = {}
    text, at, broken = start.string, start.end(), not name
    for field in fields:
        if found := _IDENTIFIER.match(text, at):
            identifiers[field], at, broken = found[2], found.end(), not found[3]
    if at < len(text):  # anything after the system identifier is forgiven
        broken = "system" not in identifiers
    else:
        broken = broken or not closed or bool(fields and not identifiers)
    return Doctype(name or None, identifiers.get("public"), identifiers.get("system"), broken)
