"""Which format a file is in, by its content. Those that we do not read are refused by name."""

import re
from typing import Literal

from reader.source.encoding import byte_order_mark
from reader.source.section import Origin, Syntax

HEAD_BYTES = 4096
WHAT_WE_READ = "Inkleaf reads EPUB, HTML, MHTML, plain text and pictures"

Format = Syntax | Literal["zip", "mhtml", "picture"]

# (where, signature, what it is)
_RASTERS = (
    (0, b"\xff\xd8\xff", "JPEG"),
    (0, b"\x89PNG\r\n", "PNG"),
    (0, b"GIF87a", "GIF"),
    (0, b"GIF89a", "GIF"),
    (8, b"WEBPVP8", "WEBP"),
)
_REFUSED = (
    (0, b"%PDF-", "a PDF"),
    (0, b"%!PS", "a PostScript file"),
    (60, b"BOOKMOBI", "a MOBI or AZW book"),
    (60, b"TEXtREAd", "a PalmDOC book"),
    (0, b"\xeaDRMION\xee", "a Kindle KFX book with DRM"),
    (0, b"CONT\x02\x00", "a Kindle KFX book"),
    (0, b"AT&TFORM", "a DjVu book"),
    (0, b"ITSF\x03\x00", "a CHM help file"),
    (0, b"ITOLITLS", "a LIT book"),
    (0, b"{\\rtf", "an RTF document"),
    (0, b"\xd0\xcf\x11\xe0", "a DOC or other old Microsoft Office file"),
    (0, b"\x1f\x8b", "a gzip archive"),
    (0, b"\xfd7zXZ", "an xz archive"),
    (4, b"1AY&SY", "a bzip2 archive"),
    (0, b"7z\xbc\xaf", "a 7z archive"),
    (0, b"Rar!\x1a", "a RAR or CBR archive"),
    (257, b"ustar\x00", "a tar archive"),
    (0, b"II*\x00", "a TIFF picture"),
    (0, b"MM\x00*", "a TIFF picture"),
    (4, b"ftypavif", "an AVIF picture"),
    (4, b"ftypheic", "a HEIC picture"),
)
_REFUSED_ROOTS = {
    "fictionbook": "an FB2 book",
    "fulfillmenttoken": "an ACSM ticket for a book with DRM",
}
# The "binary data bytes" of the MIME Sniffing Standard. Text has a stray one at most.
_BINARY = bytes([*range(9), 11, *range(14, 27), *range(28, 32)])
# Patterns stay uncompiled until they are needed, and most files need only the first.
_ROOT = r"(?s)(?:\s|<!--.*?-->|<[?!][^<>]*>|\]>|<!doctype[^<>]*)*+<([a-z][\w:-]*)"
_ANY_TAG = r"""<(?:[!?%]|[a-z][\w:-]*\s+[\w:-]+\s*=|([a-z][\w:-]*)>(?s:.*)</\1>)"""
_PAGE_START = r"(?m)^\s*<(?:!doctype html|html|head|body)[\s>]"
_TAG_NAME = r"</?([a-z][a-z0-9]*)(?:\s[^<>]*)?/?>"
_COMMON_TAGS = """a article b big blockquote body br center code dd div dl dt em font form h1 h2 h3
h4 h5 h6 head hr html i img li link main meta nav ol p pre script section small span strong style
sub sup table td th title tr tt u ul"""
_CHARACTERS_TO_A_TAG = 200
_MIME_HEADERS = r"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?content-type:\s*(?:multipart/related|text/html)"


def identify(origin: Origin, head: bytes, tail: bytes) -> Format:
    """`head` and `tail` are the two ends of the file."""
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    if raster_format(head):
        return "picture"
    for at, signature, kind in _REFUSED:
        if head.startswith(signature, at):
            raise origin.error(f"this is {kind}; {WHAT_WE_READ}")
    mark, codec = byte_order_mark(head)
    codec = codec or origin.codec
    # What tells the formats apart is all ASCII, so the true encoding can wait.
    text = head[len(mark) :].decode(codec or "latin-1", "replace").lower().lstrip()
    if not text and len(head) < HEAD_BYTES:
        raise origin.error("the file is empty")
    if not mark and _is_binary(text) and not _is_markup(text):
        raise origin.error(f"this is a binary file; {WHAT_WE_READ}")
    return _text_format(origin, text, tail)


def raster_format(head: bytes) -> str | None:
    """Pillow's name for the format."""
    if head.startswith(b"BM") and head[6:10] == bytes(4):
        return "BMP"
    return next((kind for at, signature, kind in _RASTERS if head.startswith(signature, at)), None)


def _text_format(origin: Origin, text: str, tail: bytes) -> Format:
    if text.startswith(("<!doctype html", "<html", "<head", "<body", "<meta", "<title")):
        return "html"
    root = found[1] if (found := re.match(_ROOT, text)) else ""
    if root in _REFUSED_ROOTS:
        raise origin.error(f"this is {_REFUSED_ROOTS[root]}; {WHAT_WE_READ}")
    # A fragment of HTML can start with an icon.
    if root == "svg" and tail.replace(b"\0", b"").rstrip().endswith((b"</svg>", b"-->")):
        return "picture"
    if text.startswith("<?xml"):
        return "xhtml"
    if not root and "mime-version:" in text and re.match(_MIME_HEADERS, text):
        return "mhtml"
    return "html" if not text or _is_markup(text) else "text"


def _is_markup(text: str) -> bool:
    """Prose may mention a tag, or start with `<<a title>>`, and still be plain text."""
    if text.startswith(("<!", "<?", "<html")):
        return True
    if "<" not in text:
        return False
    if re.match(_ANY_TAG, text) or re.search(_PAGE_START, text):
        return True
    common = _COMMON_TAGS.split()
    starts = [tag.start() for tag in re.finditer(_TAG_NAME, text) if tag[1] in common]
    return 0 in starts or len(starts) > 1 + len(text) // _CHARACTERS_TO_A_TAG


def _is_binary(text: str) -> bool:
    data = text.encode(errors="replace")
    return len(data) - len(data.translate(None, _BINARY)) > 1 + len(text) // 50
