"""Write pages as PNG files, as one contact sheet, or as packed frames for a device."""

import argparse
import math
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from PIL import Image

from reader import Book, Page, ReaderError
from reader.cli import frames, options
from reader.paint.raster import save_png

_MOST_SHEET_PIXELS = 80_000_000
_OTHER_PICTURES = (".bmp", ".gif", ".jpeg", ".jpg", ".pdf", ".pgm", ".tif", ".tiff", ".webp")
_FRAMES = ".frames"
_GUTTER, _GUTTER_GREY = 8, 128

_Pages = Iterator[tuple[int, Page]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        required=True,
        help="NAME.png for one page or a contact sheet; NAME.frames for packed frames;"
        " otherwise a folder, for a PNG file a page",
    )
    options.add_pages(parser, default=(1, 1))
    frames.add_packing(parser)
    options.add_layout(parser)


def run(arguments: argparse.Namespace) -> None:
    from reader.cli.stopping import unwinding

    output: Path = arguments.output
    suffix = output.suffix.lower()
    if suffix in _OTHER_PICTURES:
        raise ReaderError(f"{output}: pages are written as PNG; name a .png file or a folder")
    turns_a_frame = arguments.rotate is not None and arguments.device is None
    is_packed = arguments.format or arguments.compress or arguments.invert or turns_a_frame
    if is_packed and suffix == ".png":
        raise ReaderError(f"{output}: a PNG is not packed; name a {_FRAMES} file")
    try:
        with unwinding(status=143):
            if is_packed or suffix == _FRAMES:
                if output.is_dir() or not suffix:
                    output /= Path(arguments.file).stem + _FRAMES
                count = _write_frames(arguments, output)
            else:
                count = (_write_sheet if suffix == ".png" else _write_folder)(arguments, output)
    except OSError as error:
        raise ReaderError(f"{output}: cannot be written: {error.strerror}") from error
    print(f"Wrote {count} page{'s' * (count != 1)} to {output}", file=sys.stderr)


def _write_frames(arguments: argparse.Namespace, output: Path) -> int:
    from reader.device.export import MAGIC, write_frames

    if output.exists() and not (output.is_file() and MAGIC.startswith(_head(output, len(MAGIC)))):
        raise ReaderError(f"{output}: this is not an earlier export, so it is not replaced")
    packing = frames.packing(arguments)
    with _reading(arguments) as (book, pages), _replacing(output) as new, new.open("wb") as file:
        return write_frames(file, book, pages, packing)


def _write_sheet(arguments: argparse.Namespace, output: Path) -> int:
    with _reading(arguments) as (book, pages):
        most = max(_MOST_SHEET_PIXELS // (book.settings.width * book.settings.height), 1)
        images = [page.image for _, page in islice(pages, most + 1)]
    if len(images) > most:
        raise ReaderError(f"{output}: one sheet holds {most} pages; name a folder for more")
    with _replacing(output) as new:
        _save(_contact_sheet(images), new)
    return len(images)


def _write_folder(arguments: argparse.Namespace, output: Path) -> int:
    from reader.staging import staged

    count = 0
    with _reading(arguments) as (_, pages), staged(output) as stage:
        for number, page in pages:
            _save(page.image, stage / f"page-{number:04}.png")
            count += 1
    return count


@contextmanager
def _reading(arguments: argparse.Namespace) -> Iterator[tuple[Book, _Pages]]:
    from reader.cli.progress import Progress

    first, last = arguments.pages

    def pages() -> _Pages:
        for number, page in options.pages(book, arguments.pages):
            share = 0 if last is None else (number - first) / (last - first + 1)
            progress.show(max(share, page.progress if first == 1 else 0), f"page {number}")
            yield number, page

    with options.open_book(arguments, prefetch=0) as book, closing(Progress()) as progress:
        yield book, pages()


@contextmanager
def _replacing(output: Path) -> Iterator[Path]:
    """Where to write a file. A link is written through, and so is a pipe or a device."""
    from reader.staging import staged

    if output.exists() and not output.is_file():
        yield output
        return
    real = Path(os.path.realpath(output))
    with staged(real.parent) as stage:
        yield stage / real.name


def _head(path: Path, length: int) -> bytes:
    with path.open("rb") as file:
        return file.read(length)


def _contact_sheet(images: list[Image.Image]) -> Image.Image:
    across = len(images) if len(images) <= 3 else math.ceil(math.sqrt(len(images)))
    down = math.ceil(len(images) / across)
    width, height = images[0].width + _GUTTER, images[0].height + _GUTTER
    sheet = Image.new("L", (across * width - _GUTTER, down * height - _GUTTER), _GUTTER_GREY)
    for index, image in enumerate(images):
        sheet.paste(image, (index % across * width, index // across * height))
    return sheet


def _save(image: Image.Image, path: Path) -> None:
    save_png(image, path, compress_level=1)
