"""Refusing, by name, the files that are not text."""

import re

from reader.errors import ReaderError
from reader.source.encoding import byte_order_mark

HEAD_BYTES = 1024

# (where, signature, what it is)
_SIGNATURES = (
    (30, b"mimetypeapplication/epub+zip", "an EPUB"),
    (0, b"PK\x03\x04", "a ZIP archive"),
    (0, b"%PDF-", "a PDF"),
    (60, b"BOOKMOBI", "a MOBI book"),
    (0, b"\x1f\x8b", "a gzip archive"),
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"GIF8", "a GIF picture"),
)
# The "binary data bytes" of the MIME Sniffing Standard. Text has a stray one at most.
_BINARY = re.compile(rb"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")


def require_text(name: str, head: bytes) -> None:
    """Raise unless `head`, the start of a file, could be the start of an HTML document."""
    mark, codec = byte_order_mark(head)
    if len(head) < HEAD_BYTES and not head[len(mark) :].strip():
        raise ReaderError(f"{name}: the file is empty")
    for at, signature, kind in _SIGNATURES:
        if head.startswith(signature, at):
            raise ReaderError(f"{name}: this is {kind}; Inkleaf reads HTML")
    is_text = codec or head.lstrip().startswith(b"<")
    if not is_text and len(_BINARY.findall(head)) > 1 + len(head) // 50:
        raise ReaderError(f"{name}: this is a binary file; Inkleaf reads HTML")
