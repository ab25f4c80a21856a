"""What makes a first page and a turn fast, guarded by counters so that no clock is needed."""

import io
import subprocess
import sys
from dataclasses import astuple, replace

import pytest
from PIL import ExifTags, Image

from reader import Book, Settings
from reader.budget import Budget
from reader.layout.flow import STRETCH
from reader.paint.cells import Cells
from reader.source.section import CHUNK_BYTES
from reader.stats import Stats
from reader.text.face import Face
from reader.text.faces import FONT_FOLDER, Typeface
from reader.text.font import Font
from tests.source.epubs import epub
from tests.support.reading import book_of, forwards, lines, prose

_HANZI = "".join(map(chr, range(0x4E00, 0x4E00 + 200)))
# Each makes about this many times 400 bytes, and a longer one starts as a shorter one does.
KINDS = {
    "prose": prose,
    "chinese": lambda count: "".join(f"<p>{_HANZI[n % 70 :][:130]}。" for n in range(count)),
    "table": lambda count: "<table>" + "<tr><td>a name</td><td>1234</td></tr>" * 10 * count,
}


def cost(book, work):
    before = replace(book.stats)
    assert work()
    return Stats(*(b - a for a, b in zip(astuple(before), astuple(book.stats), strict=True)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_twenty_times_as_long_has_as_cheap_a_first_page(write, kind):
    paths = [write(f'<meta charset="utf-8">{KINDS[kind](n)}', f"{n}.html") for n in (200, 4000)]
    with (
        Book.open(paths[0], Settings(prefetch=0), cache_dir=None) as short,
        Book.open(paths[1], Settings(prefetch=0), cache_dir=None) as long,
    ):
        assert short.stats == long.stats
        # A stretch, at up to three bytes a character, and the rest of the chunk that it ends in.
        assert 0 < long.stats.bytes_read <= 3 * STRETCH + CHUNK_BYTES
        # One face, so a glyph for each different character, and a hyphen.
        assert 0 < long.stats.glyphs_rasterised <= len(set(long.page.text)) + 1


@pytest.mark.parametrize("way", ["next", "prev"])
@pytest.mark.parametrize("kind", ["prose", "chinese"])
def test_turns_deep_in_a_book_cost_only_what_they_show(kind, way):
    with book_of(KINDS[kind](2000)) as book:
        seen = set(book.goto(fraction=0.8).text)
        spent, shown, text = [], 0, ""
        for _ in range(60):
            spent.append(cost(book, getattr(book, way)))
            shown, text = shown + len(lines(book.page)), text + book.page.text
    # Paragraphs are set whole, and those here are shorter than a page: so at most the page's own
    # lines and a paragraph at each end in one turn, and no line twice in many.
    assert max(turn.objects_placed for turn in spent) <= 3 * shown / len(spent)
    assert sum(turn.objects_placed for turn in spent) <= 1.1 * shown
    # The turns may start and end within a stretch and a chunk. Forwards, no byte is read twice.
    # Backwards, each stretch is read from its start, so the chunks at its ends may be read again.
    most = len(text.encode()) + 2 * (3 * STRETCH + CHUNK_BYTES)
    if way == "prev":
        most += 2 * CHUNK_BYTES * len(text) // STRETCH
    assert sum(turn.bytes_read for turn in spent) <= most
    assert sum(turn.glyphs_rasterised for turn in spent) <= len(set(text) - seen)


def modules_of(statement, *arguments):
    """Those that a new process imports, beyond what Python starts with."""
    program = f"import sys; before = set(sys.modules); {statement};"
    program += "print(*set(sys.modules) - before)"
    return set(
        subprocess.check_output([sys.executable, "-c", program, *arguments], text=True).split()
    )


FIRST_PAGE = (
    "from reader import Book, Settings;"
    "Book.open(sys.argv[1], Settings(prefetch=0), cache_dir=None).page.image"
)
# What the libraries would bring with them. Each costs a millisecond or more.
DEFERRED = {"PIL.ExifTags", "PIL.TiffTags", "ipaddress", "logging", "subprocess", "tempfile"}
if sys.version_info < (3, 12):  # from when every dataclass needs it
    DEFERRED.add("inspect")


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    (path := tmp_path_factory.mktemp("imports") / "book.html").write_text(prose(20))
    return modules_of(FIRST_PAGE, path)


def test_a_first_page_imports_only_the_libraries_that_set_and_paint_text(imported):
    packages = {name.partition(".")[0] for name in imported if "cython" not in name}
    assert packages - sys.stdlib_module_names <= {
        "reader",
        "PIL",
        "chardetng_py",
        "cssselect2",
        "tinycss2",
        "uharfbuzz",
        "unicode_segmentation_rs",
        "webencodings",
    }


def test_a_first_page_imports_nothing_that_only_other_features_need(imported):
    """Each of these costs milliseconds, or maps a large C library."""
    ours = {f"reader.{name}" for name in ("app", "cli", "device", "report", "state", "web")}
    files = {"json", "sqlite3", "zipfile", "tempfile", "shutil", "hashlib", "email", "xml"}
    system = {"argparse", "asyncio", "socket", "ssl", "subprocess", "tkinter"}
    pictures = {"PIL.ImageDraw", "PIL.ImageFont", "PIL.JpegImagePlugin", "PIL.PngImagePlugin"}
    assert imported & (ours | files | system | pictures | DEFERRED) == set()


def test_an_epubs_pictures_import_only_their_decoders(write, imported):
    (upright := Image.Exif())[ExifTags.Base.Orientation] = 1
    files = {name: io.BytesIO() for name in ("png", "jpeg")}
    for name, file in files.items():
        Image.new("RGB", (9, 9)).save(file, name, exif=upright, dpi=(72, 72))
    chapters = {"one.html": "<img src=png><img src=jpeg>"}
    path = write(epub(chapters, {name: file.getvalue() for name, file in files.items()}))
    more = modules_of(FIRST_PAGE, path) - imported
    assert {"zipfile", "PIL.PngImagePlugin", "PIL.JpegImagePlugin"} <= more
    assert more & (DEFERRED | {"lzma", "shutil", "fractions", "PIL.TiffImagePlugin"}) == set()
    assert len(more) <= 20


def test_a_command_imports_no_other_command(write):
    modules = modules_of("from reader.cli import main; main(sys.argv[1:])", "toc", write("<h1>A"))
    commands = {name for name in modules if name.startswith("reader.cli.")}
    assert commands == {"reader.cli.toc", "reader.cli.options"}
    assert modules & DEFERRED == set()


def test_a_first_page_imports_few_of_our_own_modules(imported):
    """A module costs about a third of a millisecond, so this holds ours to about 45 ms."""
    assert len([name for name in imported if name.startswith("reader")]) <= 140


def test_starting_compiles_few_patterns(write):
    """A thousand characters take about 7 ms, so one that few pages need should wait."""
    program = (
        "import re, sys; real, seen = re._compiler.compile, [];"
        "re._compiler.compile = lambda *given: seen.append(given[0]) or real(*given);"
        f"{FIRST_PAGE}; print(sum(map(len, seen)))"
    )
    path = write(f"<!doctype html><h1>A title</h1>{prose(20)}")
    assert 0 < int(subprocess.check_output([sys.executable, "-c", program, path])) <= 4500


def test_most_lines_of_prose_are_drawn_without_their_advances(monkeypatch):
    measured, draw = [], Cells.draw
    monkeypatch.setattr(Cells, "draw", lambda *given: measured.append(draw(*given)))
    words = "It is a way I have of driving off the spleen and regulating the circulation. "
    with book_of(
        "".join(f"<p lang=en>{words[n:]}{words * 5}" for n in range(60)), width=640
    ) as book:
        shown = sum(len(lines(page)) for page in forwards(book))
    assert len(measured) < shown / 5


def test_a_second_size_of_type_is_kerned_without_harfbuzz(monkeypatch):
    face = Face(FONT_FOLDER / "NotoSerif-Regular.ttf", bold=False, italic=False)
    monkeypatch.setattr("reader.text.face._kern_budget", Budget(2**20))
    small, large = (Font(Typeface("serif", preferred=(face,)), n, Budget(2**20)) for n in (20, 40))
    small.shape("AVATAR")
    monkeypatch.delattr(Face, "_shaped")
    assert sum(large.shape("AVATAR").advances) < sum(large.cluster(c).advance for c in "AVATAR")
