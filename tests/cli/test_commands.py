import argparse
import os
import subprocess
import sys
from dataclasses import make_dataclass

import pytest
from PIL import Image

from reader import Book, Settings
from reader.cli import main, options
from tests.support.reading import forwards, prose

LAYOUT = ["--size", "240x320", "--font-size", "16", "--no-justify"]


@pytest.fixture
def book(write):
    return str(write("<h1>红楼梦</h1>" + prose(12)))


@pytest.fixture
def pages(book):
    with Book.open(book, Settings(width=240, height=320, font_size=16, justify=False)) as opened:
        return list(forwards(opened))


def inkleaf(*arguments, **more):
    command = [sys.executable, "-m", "reader", *map(str, arguments)]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **more)


def pixels_of(path):
    with Image.open(path) as image:
        return image.size, image.tobytes()


def test_render_one_page(book, pages, tmp_path):
    assert main(["render", book, "--page", "3", "-o", str(tmp_path / "p.png"), *LAYOUT]) == 0
    assert pixels_of(tmp_path / "p.png") == ((240, 320), pages[2].image.tobytes())


def test_render_all_to_a_folder(book, pages, tmp_path):
    assert main(["render", book, "--all", "-o", str(tmp_path / "new/out"), *LAYOUT]) == 0
    files = sorted((tmp_path / "new/out").iterdir())
    assert [pixels_of(file)[1] for file in files] == [page.image.tobytes() for page in pages]


def test_render_a_contact_sheet(book, pages, tmp_path):
    assert main(["render", book, "--pages", "2-5", "-o", str(tmp_path / "s.png"), *LAYOUT]) == 0
    with Image.open(tmp_path / "s.png") as sheet:
        assert sheet.crop((248, 328, 488, 648)).tobytes() == pages[4].image.tobytes()


def test_text_prints_each_page(book, pages, capsys):
    assert main(["text", book, *LAYOUT]) == 0
    printed = capsys.readouterr().out.split("\f\n")
    assert [page.strip() for page in printed] == [page.text.strip() for page in pages]


def test_text_sends_no_escape_sequences(write, capsys):
    assert main(["text", str(write("a\x1b[2Jb".encode("utf-8-sig")))]) == 0
    assert capsys.readouterr().out == "a[2Jb\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["text", "gone.html"], "gone.html: cannot be opened"),
        (["text", "two\nlines"], "cannot be opened"),
        (["text", "{book}", "--page", "999"], "no page 999"),
        (["text", "{book}", "--encoding", "klingon"], "not an encoding"),
        (["text", "{book}", "--user-css", "gone.css"], "gone.css"),
        (["render", "{book}", "-o", "{book}.jpg"], "written as PNG"),
        (["text", "{book}", "--size", "0x0"], "width"),
        (["text", "{book}", "--margin", "900"], "no room"),
        (["render", "{book}", "-o", "{book}/under-a-file.png"], "cannot be written"),
    ],
)
def test_bad_input_is_one_line_and_status_1(book, capsys, arguments, cause):
    assert main([argument.format(book=book) for argument in arguments]) == 1
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert cause in errors


@pytest.mark.parametrize("arguments", [[], ["text"], ["text", "x", "--size", "big"]])
def test_bad_usage_is_status_2(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        ([], 2, "Print the contents"),
        ([__file__], 2, "inkleaf view"),
        (["--version"], 0, "inkleaf 0."),
    ],
)
def test_a_newcomer_is_told_what_to_do(capsys, arguments, status, said):
    with pytest.raises(SystemExit) as exited:
        main(arguments)
    assert exited.value.code == status
    assert said in "".join(capsys.readouterr())


def test_a_closed_pipe_is_not_an_error(book):
    reading, writing = os.pipe()
    os.close(reading)
    done = inkleaf("text", book, stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_view_without_a_screen_says_so():
    done = inkleaf("view", env=os.environ | {"DISPLAY": ""})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_the_encoding_can_be_named(write, capsys):
    assert main(["text", str(write("да".encode("koi8-r"))), "--encoding", "koi8-r"]) == 0
    assert capsys.readouterr().out == "да\n"


def test_style_options_reach_the_settings(write, monkeypatch):
    parser = argparse.ArgumentParser()
    options.add_layout(parser)
    monkeypatch.setattr(options, "Settings", make_dataclass("S", ["author_styles", "user_css"]))
    sheet = write(".é {}".encode("utf-16"), "mine.css")
    chosen = options.settings(parser.parse_args(["--no-author-styles", "--user-css", str(sheet)]))
    assert (chosen.author_styles, chosen.user_css) == (False, ".é {}")
