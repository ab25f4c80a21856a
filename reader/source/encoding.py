"""Which decoder a section's bytes need."""

import codecs
import re

SAMPLE_BYTES = 16 * 1024

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_LABEL = rb"(?i)<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*[\"']?\s*([\w:.-]+)"
_NOT_ASCII = rb"[\x1b\x80-\xff]"  # ESC, because ISO-2022-JP is all seven-bit
_FOREIGN_WORD = rb"[\x80-\xff]{4,}"
_WORDS_TO_OVERRULE_LABEL = 8
# Markup that could be read as ASCII is in none of these, whatever it says.
_IMPOSSIBLE_LABELS = ("utf-16le", "utf-16be", "replacement", "x-user-defined")


def byte_order_mark(head: bytes) -> tuple[bytes, str | None]:
    """The mark that `head` starts with, if any, and the codec that it stands for."""
    marks = _BYTE_ORDER_MARKS.items()
    return next(((mark, codec) for mark, codec in marks if head.startswith(mark)), (b"", None))


def first_non_ascii(data: bytes) -> int | None:
    """Where the choice of decoder starts to matter."""
    if data.isascii() and b"\x1b" not in data:
        return None
    return next(re.finditer(_NOT_ASCII, data)).start()


def choose_codec(head: bytes, sample: bytes) -> str:
    """The codec for a file that starts with `head`; `sample` holds its first non-ASCII text.

    Saved pages often keep a label that no longer matches their bytes, so the detector decides.
    It cannot judge scattered accented letters, though; there a legacy label knows better.
    """
    import webencodings
    from chardetng_py import EncodingDetector

    detector = EncodingDetector()
    detector.feed(sample, last=False)
    encoding = webencodings.lookup(detector.guess(tld=None, allow_utf8=True))
    if encoding.name != "utf-8" and (label := re.search(_LABEL, head)):
        declared = webencodings.lookup(label[1].decode())
        legacy = declared and declared.name not in ("utf-8", *_IMPOSSIBLE_LABELS)
        if legacy and len(re.findall(_FOREIGN_WORD, sample)) < _WORDS_TO_OVERRULE_LABEL:
            encoding = declared
    # The Encoding Standard reads GBK with the GB18030 decoder.
    return "gb18030" if encoding.name == "gbk" else str(encoding.codec_info.name)
