"""Which decoder a section's bytes need."""

import codecs
import re

import webencodings
from chardetng_py import EncodingDetector

SAMPLE_BYTES = 6 * 1024  # the detector takes 0.2 ms for each kB that is not UTF-8

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, which it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LABEL = rb"(?i)<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*[\"']?\s*([\w:.-]+)"
_CHARSET_RULE = rb'@charset "([\w:.-]+)";'
_ASCII = bytes(range(128)).replace(b"\x1b", b"")  # not ESC, because ISO-2022-JP is all seven-bit
_FOREIGN_WORD = rb"[\x80-\xff]{4,}"
_LEAD_BYTE = rb"[\xc0-\xff]"
_UTF8_CHARACTER = rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2}"
_MOSTLY = 0.75
_WORDS_TO_OVERRULE_LABEL = 8
# Markup that could be read as ASCII is in neither of these, whatever it says.
_IMPOSSIBLE_LABELS = ("utf-16-le", "utf-16-be")


def byte_order_mark(head: bytes) -> tuple[bytes, str | None]:
    """The mark that `head` starts with, if any, and the codec that it stands for."""
    marks = _BYTE_ORDER_MARKS.items()
    return next(((mark, codec) for mark, codec in marks if head.startswith(mark)), (b"", None))


def first_non_ascii(data: bytes) -> int | None:
    """Where the choice of decoder starts to matter."""
    if data.isascii() and b"\x1b" not in data:
        return None
    return len(data) - len(data.lstrip(_ASCII))


def codec_for(label: str) -> str | None:
    """The codec for a label, as the Encoding Standard maps them. `None` if it has none."""
    encoding = webencodings.lookup(label) if label.isascii() else None
    if encoding is None or encoding.name in ("replacement", "x-user-defined"):
        return None
    # The Encoding Standard reads GBK with the GB18030 decoder.
    return "gb18030" if encoding.name == "gbk" else str(encoding.codec_info.name)


def declared_codec(head: bytes) -> str | None:
    """What a `meta` element or an XML declaration says."""
    return _labelled(re.search(_LABEL, head))


def style_sheet_codec(head: bytes) -> str | None:
    """What a style sheet's `@charset` rule says."""
    return _labelled(re.match(_CHARSET_RULE, head))


def choose_codec(head: bytes, sample: bytes) -> str:
    """The codec for a file that starts with `head`; `sample` holds its first non-ASCII text.

    Saved pages often keep a label that no longer matches their bytes, so the detector decides,
    except in the two cases that it cannot judge.
    """
    detector = EncodingDetector()
    detector.feed(_telling(sample), last=False)
    guess = detector.guess(tld=None, allow_utf8=True)
    if guess.lower() == "utf-8":
        return "utf-8"
    declared = declared_codec(head)
    if declared == "utf-8":  # one broken character is enough for the detector to rule UTF-8 out
        label_stands = len(re.findall(_UTF8_CHARACTER, sample)) > _MOSTLY * len(
            re.findall(_LEAD_BYTE, sample)
        )
    else:  # scattered accented letters are too little for it to go by
        label_stands = len(re.findall(_FOREIGN_WORD, sample)) < _WORDS_TO_OVERRULE_LABEL
    return declared if declared and label_stands else codec_for(guess) or guess


def _telling(sample: bytes) -> bytes:
    """Without the tags and texts that are all ASCII, which take time and favour no encoding."""
    *pieces, last = sample.split(b"<")
    kept = [piece for piece in pieces if not piece.isascii()]
    return sample if b"\x1b" in sample else b"<".join([*kept, last])


def _labelled(found: re.Match[bytes] | None) -> str | None:
    codec = codec_for(found[1].decode()) if found else None
    return None if codec in _IMPOSSIBLE_LABELS else codec
