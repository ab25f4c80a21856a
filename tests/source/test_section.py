import io
import random

import pytest
from chardetng_py import EncodingDetector

from reader import ReaderError
from reader.source import encoding
from reader.source.section import CHUNK_BYTES, Origin, Section
from reader.stats import Stats

CHINESE = "满纸荒唐言，一把辛酸泪。都云作者痴，谁解其中味？" * 20
RUSSIAN = "Все счастливые семьи похожи друг на друга. " * 20
JAPANESE = "吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。" * 20


def section_of(data, stats=None):
    return Section(Origin("test", stats or Stats()), io.BytesIO(data))


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        (CHINESE, "utf-8"),
        (CHINESE, "utf-8-sig"),
        (CHINESE + "😀", "utf-16"),
        ("<meta charset=gb2312>" + CHINESE + "镕𠀀", "gb18030"),
        ("<meta charset=gb2312>" + CHINESE, "utf-8"),
        ("<meta charset=utf-8>" + CHINESE, "gbk"),
        ("<meta charset=iso-8859-1>“5 €”", "cp1252"),
        ("<meta charset=iso-8859-1>" + RUSSIAN, "cp1251"),
        ("<?xml version='1.0' encoding='iso-8859-15'?>5 € un œuf", "iso-8859-15"),
        (RUSSIAN, "koi8-r"),
        (JAPANESE, "shift_jis"),
        (JAPANESE, "iso2022_jp"),
    ],
    ids=lambda value: ascii(value[:24]),
)
@pytest.mark.parametrize("padding", [0, CHUNK_BYTES - 61, CHUNK_BYTES - 60, 3 * CHUNK_BYTES])
def test_text_decodes_whole_and_from_any_offset(text, codec, padding):
    label, bracket, body = text.rpartition(">")
    text = label + bracket + " " * padding + body
    section = section_of(text.encode(codec))
    assert "".join(section.read(0)) == text
    for offset in (len(text) - 5, len(text) // 2, 1):
        assert "".join(section.read(offset)) == text[offset:]


def test_ascii_needs_no_reading_ahead():
    stats = Stats()
    next(section_of(b"a" * 10 * CHUNK_BYTES + "é".encode(), stats).read(0))
    assert stats.bytes_read < 2 * CHUNK_BYTES


def test_shares_go_by_bytes():
    section = section_of(("a" * 90_000 + "字" * 30_000).encode())
    assert section.offset_at(135_000) == pytest.approx(105_000, abs=5)
    assert section.byte_at(105_000) == pytest.approx(135_000, abs=15)


def test_a_file_that_shrinks_is_an_error_not_a_shorter_book():
    stream = io.BytesIO(b"a" * 3 * CHUNK_BYTES)
    section = Section(Origin("test", Stats()), stream)
    stream.truncate(CHUNK_BYTES + 5)
    with pytest.raises(ReaderError, match="cut short"):
        list(section.read(0))


def test_one_broken_character_does_not_spoil_a_page_labelled_utf8():
    head = '<meta charset=utf-8><meta content="字'.encode()[:-1] + b'">'
    assert "".join(section_of(head + CHINESE.encode()).read(0)).endswith(CHINESE)


@pytest.mark.parametrize("codec", ["utf-8", "cp1251", "cp1252", "gbk", "shift_jis", "iso2022_jp"])
def test_leaving_out_ascii_markup_never_changes_the_detectors_guess(codec):
    def guess(sample):
        (detector := EncodingDetector()).feed(sample, last=False)
        return detector.guess(tld=None, allow_utf8=True)

    chance = random.Random(codec)
    parts = ["<p>", "</A>", '<a title="', "plain", " ", "Été", "naïve", "Привет", "新聞", "です。"]
    for _ in range(100):
        data = "".join(chance.choices(parts, k=40)).encode(codec, "ignore")
        sample = data[chance.randrange(20) : -chance.randrange(1, 20)]
        assert guess(encoding._telling(sample)) == guess(sample)
