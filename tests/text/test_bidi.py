import lzma
import time
import unicodedata

import pytest

from reader.text.bidi.brackets import mirrored
from reader.text.bidi.levels import from_left_to_right, level_runs, line_levels, resolve
from reader.text.scripts import CONTEXTUAL, has_right_to_left, starts_right_to_left

LRI, RLI, FSI, PDI, RLE, RLO, PDF = "\u2066\u2067\u2068\u2069\u202b\u202e\u202c"


def visual_order(levels):
    runs = from_left_to_right(level_runs(levels))
    return [at for start, end, level in runs for at in range(start, end)[:: -1 if level % 2 else 1]]


def test_every_case_of_unicodes_corpus(corpus):
    with lzma.open(corpus / "suites/unicode/BidiCharacterTest.txt.xz", "rt", encoding="utf-8") as f:
        cases = [line.split(";") for line in f if line.strip() and line[0] != "#"]
    assert len(cases) > 90_000
    for points, direction, paragraph_level, expected, order in cases:
        text = "".join(chr(int(point, 16)) for point in points.split())
        base = int(bool(starts_right_to_left(text))) if direction == "2" else int(direction)
        levels = line_levels(text, resolve(text, base), base)
        kept = {at: int(level) for at, level in enumerate(expected.split()) if level != "x"}
        assert base == int(paragraph_level), points
        assert {at: levels[at] for at in kept} == kept, points
        shown = [at for at in visual_order(levels) if at in kept]
        assert shown == list(map(int, order.split())), points


@pytest.mark.parametrize(
    ("text", "base", "levels"),
    [
        ("aאב1", 0, [0, 1, 1, 2]),
        ("ب1,2", 1, [1, 2, 2, 2]),
        ("א(ב)a", 0, [1, 1, 1, 1, 0]),
        (f"a{FSI}א!{PDI}1", 0, [0, 0, 1, 1, 0, 0]),
        (f"א{LRI}a{PDI}ב", 0, [1, 1, 2, 1, 1]),
    ],
)
def test_levels(text, base, levels):
    assert resolve(text, base) == levels


def test_embeddings_stop_at_level_125():
    assert resolve(RLE * 200 + "א", 0)[-1] == 125


def test_mirror_images():
    assert mirrored("(a] «<≤⊂∈⦍∫") == ")a[ »>≥⊃∋⦐∫"


def test_all_right_to_left_characters_are_shaped_as_clusters():
    """Layout looks for right-to-left text only where shaping made a cluster."""
    characters = map(chr, range(0x20000))
    wanted = [c for c in characters if unicodedata.category(c) != "Cn" and has_right_to_left(c)]
    assert [c for c in wanted if not CONTEXTUAL.match(c)] == []


@pytest.mark.parametrize(
    "unit",
    ["אב ab 12 ", "(א)", "()", "(", " ", "%", "\u0301", FSI, f"{RLI}a{PDI}", f"{RLO}a{PDF}b", "a "],
)
def test_time_is_linear(unit):
    def seconds(length):
        text, start = "א" + unit * (length // len(unit)) + "a", time.process_time()
        visual_order(line_levels(text, resolve(text, 0), 0))
        return time.process_time() - start

    # Eight times the text would take 64 times as long if the time were quadratic.
    assert min(seconds(32_000) for _ in range(2)) < 24 * seconds(4_000) + 0.01
