import json
import os
import random
import shutil
import zlib

import pytest
from PIL import Image

from reader import Book, Settings
from reader.book import press
from reader.book.disk_cache import entries, files, graph, stamps
from reader.cache_folder import CacheFolder
from reader.layout import flow
from reader.text import faces
from tests.support import generated
from tests.support.reading import encoded, pixels

SETTINGS = {"width": 400, "height": 600, "font_size": 20, "prefetch": 0}
PLAIN = f"<p>{'the same few words ' * 20}</p>" * 2000


@pytest.fixture(autouse=True)
def just_started(monkeypatch):
    """Files that a test writes count as having been there when the engine started."""
    monkeypatch.setattr(press, "STARTED", float("inf"))


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def path(write):
    write("p { margin: 1em }", "sheet.css")
    write(encoded(Image.new("L", (300, 100))), "picture.png")
    return write(
        "<link rel=stylesheet href=sheet.css><img src=picture.png><img src=new.png>é"
        + PLAIN[:170_000]
    )


def counted(path, cache, **changes):
    """The total that was known at once, and the true one."""
    more = {"encoding": changes.pop("encoding", None)}
    with Book.open(path, Settings(**SETTINGS | changes), cache_dir=cache, **more) as book:
        return book.page_count, book.count_pages()


def kept(cache):
    return sorted((cache / "layout").iterdir())


def looks(path, settings, cache, positions):
    """Last first, so that nothing has been skimmed on the way."""
    with Book.open(path, settings, cache_dir=cache, position=positions[-1]) as book:
        pages = (book.goto(position=position) for position in reversed(positions))
        return [(pixels(page), page.position, page.progress, page.chapter) for page in pages]


def assert_same_with_checkpoints_from_disk(path, settings, cache, monkeypatch, samples):
    monkeypatch.setattr(entries, "_WORTH_WRITING_CHECKPOINTS", 1)
    with Book.open(path, settings, cache_dir=cache) as book:
        positions = [book.goto(fraction=n / samples).position for n in range(1, samples + 1)]
        count = book._cursor.edition.binding.skim.checkpoint_count
    expected = looks(path, settings, None, positions)
    real, made = graph.Reader.get, []
    monkeypatch.setattr(graph.Reader, "get", lambda *given: made.append(real(*given)) or made[-1])
    assert looks(path, settings, cache, positions) == expected
    assert made or not count, "a checkpoint holds something that `graph` cannot write"


@pytest.mark.parametrize("seed", range(8))
def test_pixels_do_not_depend_on_the_cache(write, cache, monkeypatch, seed):
    monkeypatch.setattr(flow, "STRETCH", 40 + 20 * seed)
    path = write("<!DOCTYPE html>" + generated.Document(seed).html)
    settings = Settings(**SETTINGS, user_css="h2 + p, li ~ li { font-weight: bold }")
    assert_same_with_checkpoints_from_disk(path, settings, cache, monkeypatch, 12)


@pytest.mark.parametrize(
    "name",
    [
        "books/hongloumeng.zh.html",
        "books/1001-zadacha.ru.cp1251.html",
        "books/ottsy-i-deti.ru.txt",
        "epub/se-hamlet.epub",
        "epub/kusamakura.ja.epub",
        "epub/wasteland-otf-obf.epub",
        "web/articles/wikipedia/source.html",
        "web/docs/postgresql-keywords.html",
        "web/encodings/gbk-163-a.html",
        "web/table-layout/amazon-front.html",
    ],
)
def test_nor_do_those_of_the_corpus(corpus, cache, monkeypatch, name):
    assert_same_with_checkpoints_from_disk(
        corpus / name, Settings(**SETTINGS), cache, monkeypatch, 8
    )


def test_reopening_reads_and_writes_little(write, cache):
    path, settings = write(PLAIN), Settings(**SETTINGS)
    with Book.open(path, settings, cache_dir=cache) as book:
        total = book.count_pages()
        page = book.goto(page=total - 20)
    before = [(each, each.stat().st_mtime_ns) for each in kept(cache)]
    with Book.open(path, settings, cache_dir=cache, position=page.position) as book:
        assert (book.page.number, book.page_count) == (total - 20, total)
        assert pixels(book.page) == pixels(page)
        assert book.stats.bytes_read < 100_000 and book.stats.objects_filtered < 100
    assert [(each, each.stat().st_mtime_ns) for each in kept(cache)] == before


def test_counting_carries_on_from_where_it_was_closed(write, cache):
    path = write(PLAIN)
    with Book.open(path, Settings(**SETTINGS), cache_dir=cache) as book:
        position = book.goto(page=300).position
    with Book.open(path, Settings(**SETTINGS), cache_dir=cache, position=position) as book:
        assert (book.page.number, book.page_count) == (300, None)
        assert book.count_pages() == counted(path, None)[1]


@pytest.mark.parametrize(
    "change",
    [{"font_size": 21}, {"line_height": 2}, {"user_css": "p{margin:0}"}, {"encoding": "gbk"}],
)
def test_other_settings_have_another_index(path, cache, change):
    total = counted(path, cache)[1]
    assert counted(path, cache, **change) == counted(path, None, **change)
    assert counted(path, cache, night=True) == (total, total)


@pytest.mark.parametrize(
    "name", ["book.html", "sheet.css", "picture.png", "new.png", "code", "font", "dictionary"]
)
def test_a_change_to_anything_that_layout_read_is_noticed(path, cache, write, monkeypatch, name):
    others = {
        "code": write("", "engine/layout/flow.py"),
        "font": path.parent / "fonts" / "added.ttf",
        "dictionary": write("", "dictionaries/hyph_en.dic"),
    }
    monkeypatch.setattr(stamps, "PACKAGE", path.parent / "engine")
    monkeypatch.setattr(stamps, "dictionary_folder", lambda: path.parent / "dictionaries")
    monkeypatch.setenv("INKLEAF_FONT_PATH", str(write("", "fonts/README").parent))
    total = counted(path, cache)[1]
    assert counted(path, cache) == (total, total)
    if name == "font":
        shutil.copy(faces.FONT_FOLDER / "NotoSans-Bold.ttf", others[name])
    else:
        with others.get(name, path.with_name(name)).open("ab") as file:
            file.write(b" ")
    assert counted(path, cache) == (None, total)
    assert counted(path, cache) == (total, total) and len(kept(cache)) == 2


def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(path, cache):
    counted(path, cache)
    status = path.stat()
    data = path.read_bytes()
    path.write_bytes(data[:80_000] + b"<h1>" + data[80_004:])
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert counted(path, cache) == counted(path, None)


def test_an_engine_that_was_upgraded_while_it_ran_writes_nothing(path, cache, monkeypatch):
    monkeypatch.setattr(press, "STARTED", 0)
    counted(path, cache)
    assert not (cache / "layout").exists()


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_cache_is_rebuilt(path, cache, seed):
    chance, total = random.Random(seed), counted(path, cache)[1]
    for file in kept(cache):
        data = bytearray(file.read_bytes())
        at = chance.randrange(len(data))
        data[at:] = b"" if seed % 2 else bytes([data[at] ^ 1]) + data[at + 1 :]
        file.write_bytes(data)
    assert counted(path, cache) == (None, total)
    assert counted(path, cache) == (total, total)


def test_a_file_cannot_name_anything_but_a_record(path, cache, tmp_path):
    settings, folder = Settings(**SETTINGS), CacheFolder(cache)
    counted(path, cache)
    [name] = [f"layout/{each.name}" for each in kept(cache) if each.suffix == ".checkpoints"]
    header, _, contents = zlib.decompress(folder.read(name)).partition(b"\n")
    sections, *nodes = contents.split(b"\n")
    nodes = [json.dumps(["os:mkdir", str(tmp_path / "made")]).encode()] * len(nodes)
    folder.write(name, zlib.compress(b"\n".join([header, sections, *nodes])))
    assert looks(path, settings, cache, ["1:0:150000"]) == looks(
        path, settings, None, ["1:0:150000"]
    )
    assert not (tmp_path / "made").exists()


def test_the_cache_stays_under_its_cap_and_removes_only_its_own(path, cache, write, monkeypatch):
    monkeypatch.setattr(files, "CACHE_BYTES", 3 * 32 * 1024)
    theirs = write(bytes(200_000), "cache/layout/notes.txt")
    totals = [counted(path, cache, font_size=size)[1] for size in range(20, 25)]
    assert len(kept(cache)) == 4 and theirs.exists()
    assert counted(path, cache, font_size=24)[0] == totals[-1]
