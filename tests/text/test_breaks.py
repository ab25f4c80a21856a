import lzma
import re
from itertools import pairwise

import pytest

from reader.text.breaks import break_opportunities, last_cut, syllable_breaks


@pytest.mark.parametrize(
    "marked",
    [
        "one |well-|known |(word), |10\xa0km",
        "Quoi ? |non !",
        "this—|that——|“so”",
        "да — |нет -- |и – |всё",
        "co\xadop",
        "“no” |(twice) |« oui » |dit",
        "他|说：|“你|好。”|她|笑。",
        "他|说：|“叫|‘宝|玉’|来”|it’s|的",
        '说：|"你|好。"|她',
        "卡|尔·|马|克|思～|好\u3000。|「\u3000好",
        "ちょっ|と|コー|ヒー、|人々|が",
        "모든 |인간은 |“형제애”의 |3개",
        "เรา|ทุกคน|เกิด|มา |น้ำ|ดี|และ|วัน|จันทร์",
    ],
)
def test_lines_may_end_only_at_the_bars(marked):
    text = marked.replace("|", "")
    ends = break_opportunities(text)
    assert "|".join(text[start:end] for start, end in pairwise([0, *ends])) == marked


def test_a_korean_word_may_be_split_between_syllables_but_not_before_its_punctuation():
    assert syllable_breaks("동등하다.") == [1, 2, 3]
    assert syllable_breaks("naïveté") == []


@pytest.mark.parametrize(
    "clusters", [["क्ष", "त्रि", "यों"], ["เก", "น้ำ", "ไม่", "มา", "ที่"], ["e\u0301", "👩‍👩‍👧", "🇫🇷"]]
)
def test_a_cut_never_parts_a_cluster(clusters):
    text = "".join(clusters)
    cuts = {last_cut(text, most) for most in range(len(text) + 1)}
    assert {text[:cut] for cut in cuts} == {
        "".join(clusters[:n]) for n in range(1, len(clusters) + 1)
    }


def test_a_cut_keeps_punctuation_with_its_word():
    assert last_cut("abcdef。", 6) == 5
    assert last_cut("abcde（f", 6) == 5


# The table of differences in docs/lines.md: the text on either side of a place where they differ.
HANGUL = "[\uac00-\ud7a3\u1100-\u11ff]\u0308?"
DIFFERENCES = {
    "soft hyphen": "\xad\u0308?\\||\\| ?\u0308?\xad",
    "dash": "—\u0308? ?\\||\\|\u0308?—",
    "Korean": f"{HANGUL}\\||\\|{HANGUL}",
    "guillemets": "«.*\\|.*»|« .* »\\|",
    "numbers": r"[)}]̈?\|[$%]|[$%\\]̈?\|[({〈]|[,./]̈?\|\d|\|\.\d",
    "wide bracket": "\\|[\u2329（]",
    "unassigned emoji": "\U0001f02c\\|",
}


def test_the_corpus_of_unicode_differs_only_where_the_docs_say(corpus):
    with lzma.open(corpus / "suites/unicode/LineBreakTest.txt.xz", "rt", encoding="utf-8") as lines:
        cases = [line.partition("#")[0].split() for line in lines if line[0] != "#"]
    agreeing, reasons = 0, set()
    for case in cases:
        text = "".join(chr(int(point, 16)) for point in case[1::2])
        expected = {at for at, mark in enumerate(case[::2]) if mark == "÷"}
        differences = expected.symmetric_difference(break_opportunities(text))
        agreeing += not differences
        for at in differences:
            marked = f"{text[:at]}|{text[at:]}"
            found = {name for name, place in DIFFERENCES.items() if re.search(place, marked)}
            assert found, ascii(marked)
            reasons |= found
    assert (len(cases), agreeing, reasons) == (7654, 7400, set(DIFFERENCES))
