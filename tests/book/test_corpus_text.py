"""No file in the corpus loses a word, by the account of independent parsers."""

import re
import zipfile
from collections import Counter

import pytest

from reader import Book, Settings
from tests.conftest import CORPUS
from tests.support import oracle
from tests.support.reading import forwards, unpainted

# Read from the files' bytes, not their labels. The rest are UTF-8.
ENCODINGS = {
    "gbk-": "gb18030",
    "big5-": "big5hkscs",
    "euc-kr-": "cp949",
    "euc-jp-": "euc_jp",
    "shift_jis-": "cp932",
    **dict.fromkeys(("cp1251", "/95.html", "/96.html"), "cp1251"),
    **{f"/{number}.html": "iso-8859-15" for number in (70, 71, 72)},
    **dict.fromkeys(("latin1-", "shop-lighting", "amazon-", ".fr.", ".de."), "cp1252"),
    **{f"/{number}.html": "cp1252" for number in (59, 60, 62, 78, 144)},
}
IN_ORDER = "td, th { display: block } * { float: none }"  # no text is then moved
FILES = sorted(
    str(path.relative_to(CORPUS))
    for folder in ("books", "epub", "web", "listings")
    for path in (CORPUS / folder).rglob("*")
    if path.suffix in (".html", ".htm", ".epub", ".txt")
)


def ink(text):
    """Without white space, or the characters of no width that a line may consist of."""
    return re.sub("[\xad\u200b\ufeff]", "", "".join(text.split()))


def may_move_text(path):
    """With the author's styles off, only cells and aligned pictures do."""
    source = path.read_bytes()
    if path.suffix == ".epub":
        with zipfile.ZipFile(path) as archive:
            source = b"".join(archive.read(name) for name in archive.namelist())
    return re.search(rb"(?i)<t[dh]\b|(?<!-)align\s*=", source)


def shown(path, **settings):
    with Book.open(path, Settings(font_size=12, prefetch=0, **settings)) as book:
        return ink("".join(page.text for page in forwards(book)))


def expected(path):
    if path.suffix == ".epub":
        return oracle.epub_texts(path)
    codec = next((codec for part, codec in ENCODINGS.items() if part in str(path)), "utf-8-sig")
    text = path.read_bytes().decode(codec, "replace")
    return (text, text) if path.suffix == ".txt" else oracle.html_texts(text)


@pytest.mark.parametrize("name", FILES or ["no corpus"])
def test_all_text_shows_and_styles_hide_only_what_they_say(corpus, name):
    everything, never_hidden = map(ink, expected(corpus / name))
    letters = Counter(everything)
    with unpainted():
        assert shown(corpus / name, author_styles=False, user_css=IN_ORDER) == everything
        if may_move_text(corpus / name):  # or else this is the same layout again
            assert Counter(shown(corpus / name, author_styles=False)) == letters
    assert Counter(never_hidden) <= Counter(shown(corpus / name)) <= letters
