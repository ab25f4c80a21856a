"""Exports are read here as docs/export.md describes them, and by the C example."""

import os
import random
import signal
import struct
import subprocess
import sys
import time
import zlib

import pytest
from PIL import Image

from reader import Book, Settings
from reader.cli import main
from tests.support.reading import data_url, encoded, forwards, prose
from tests.support.serving import compiled

LAYOUT = ["--size", "250x122", "--font-size", "14"]
NOISE = data_url(encoded(Image.frombytes("L", (99, 99), random.Random(1).randbytes(99 * 99))))
HTML = f"<title>Dream</title><h1>One</h1>{prose(2)}<h2>{'梦' * 50}</h2>{prose(1)}<img src={NOISE}>"


@pytest.fixture
def book(write):
    return str(write(HTML))


def pages_at(depth):
    with Book.from_html(HTML, Settings(width=250, height=122, font_size=14, depth=depth)) as book:
        return list(forwards(book))


def export(book, output, *more):
    return main(["render", book, "-o", str(output), *LAYOUT, *more])


def string(data):
    return data[: data.index(0)].decode()


def test_chapters_after_the_last_page_are_not_laid_out(write, tmp_path, monkeypatch):
    book, jumps, goto = write(f"<h1>Chapter</h1>{prose(2)}" * 40), [], Book.goto
    monkeypatch.setattr(Book, "goto", lambda *a, **k: jumps.append(k) or goto(*a, **k))
    assert export(str(book), tmp_path / "a.frames") == 0
    assert struct.unpack_from("<I", (tmp_path / "a.frames").read_bytes(), 48) == (1,)
    assert len(jumps) == 2


def test_the_layout_is_as_documented(book, tmp_path):
    more = ["--pages", "2-99", "--format", "gray2", "--rotate", "90", "--invert"]
    assert export(book, tmp_path / "out", *more) == 0
    data, pages = (tmp_path / "out/book.frames").read_bytes(), pages_at(2)[1:]
    assert (data[:8], string(data[20:]), string(data[60:])) == (b"INKFRAME", "gray2", "Dream")
    assert struct.unpack_from("<6H", data, 8) == (1, 122, 250, 90, 1, 0)
    first, count, table, entries, contents, crc = struct.unpack_from("<6I", data, 36)
    assert (first, count, entries, crc) == (2, len(pages), 1, zlib.crc32(data[table:]))
    for index, page in enumerate(pages):
        at, length, crc, flags = struct.unpack_from("<4I", data, table + 64 * index)
        assert (at, flags) == (512 + index * 31 * 250, page.has_pictures)
        assert data[at : at + length] == page.pack("gray2", 90, invert=True)
        assert crc == zlib.crc32(data[at : at + length])
        assert string(data[table + 64 * index + 16 :]) == page.position
    index, level = struct.unpack_from("<2I", data, contents)
    assert index == next(index for index, page in enumerate(pages) if "梦" in page.text)
    assert (level, string(data[contents + 8 :]), len(data)) == (2, "梦" * 39, contents + 128)


def test_the_c_example_reads_every_frame_and_notices_damage(book, tmp_path, compiler):
    program, output = compiled(tmp_path, "export_demo.c", "decode.c"), tmp_path / "book.frames"

    def frame(index):
        done = subprocess.run([program, output, str(index)], capture_output=True, check=False)
        assert b"Sanitizer" not in done.stderr and b"runtime error" not in done.stderr
        return None if done.returncode else done.stdout

    for format, depth, compress in ("mono", 1, "none"), ("gray8", 8, "deflate"):
        assert export(book, output, "--all", "--depth", str(depth), "--compress", compress) == 0
        expected = [page.pack(format) for page in pages_at(depth)]
        assert [frame(index) for index in range(len(expected) + 1)] == [*expected, None]
    whole = output.read_bytes()
    for at in range(512, 700, 9):
        output.write_bytes(whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :])
        assert frame(0) is None

    # Deflate stores noise as it is, and gives a tiny frame its fixed codes.
    for data in random.Random(2).randbytes(3000), b"abcabcabc\xff":
        packed = zlib.compress(data, wbits=-10)
        table = struct.unpack_from("<I", whole, 44)[0]
        row = struct.pack("<3I", len(whole), len(packed), zlib.crc32(packed))
        output.write_bytes(whole[:table] + row + whole[table + 12 :] + packed)
        assert frame(0) == data


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("name", ["book.frames", ""])
def test_an_interrupted_export_leaves_the_last_one_as_it_was(book, write, tmp_path, name, stop):
    folder = tmp_path / "out"
    assert export(book, folder / name, "--all") == 0
    before = {file: file.read_bytes() for file in folder.iterdir()}
    long = write(prose(5000), "long.html")
    command = [sys.executable, "-m", "reader", "render", long, "--all", "-o", folder / name]
    with subprocess.Popen(
        [*command, *LAYOUT], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while not any(file.stat().st_size for file in folder.glob(".*/*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(stop)
    assert process.returncode != 0
    assert {file: file.read_bytes() for file in folder.iterdir() if file.is_file()} == before
    assert stop == signal.SIGKILL or set(folder.iterdir()) == set(before)


def test_only_an_export_is_replaced_by_one(book, tmp_path, capsys):
    assert export(book, book, "--format", "mono") == 1
    assert export(book, tmp_path / "page.png", "--format", "mono") == 1
    assert [file.read_text() for file in tmp_path.iterdir()] == [HTML]
    assert capsys.readouterr().err.count("\n") == 2


def test_a_terminal_gets_a_progress_bar_and_a_log_does_not(book, tmp_path, capsys, monkeypatch):
    export(book, tmp_path / "a.frames", "--all")
    assert (
        capsys.readouterr().err == f"Wrote {len(pages_at(8))} pages to {tmp_path}{os.sep}a.frames\n"
    )
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("reader.cli.progress._EVERY_SECONDS", 0)
    export(book, tmp_path / "a.frames", "--all")
    *bars, last = capsys.readouterr().err.split("\r")[1:]
    assert bars[0].startswith(f"[{'-' * 24}]   0%") and bars[-1].startswith(f"[{'#' * 24}] 100%")
    assert last.startswith("\x1b[KWrote")
