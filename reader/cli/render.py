"""Write pages as PNG files, or as one contact sheet."""

import argparse
import math
import sys
from itertools import islice
from pathlib import Path

from PIL import Image

from reader import ReaderError
from reader.cli import options

_MOST_SHEET_PIXELS = 80_000_000
_OTHER_PICTURES = (".bmp", ".gif", ".jpeg", ".jpg", ".pdf", ".pgm", ".tif", ".tiff", ".webp")
_GUTTER, _GUTTER_GREY = 8, 128


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        required=True,
        help="NAME.png for one page or a contact sheet; otherwise a folder, for a file a page",
    )
    options.add_pages(parser, default=(1, 1))
    options.add_layout(parser)


def run(arguments: argparse.Namespace) -> None:
    output: Path = arguments.output
    if output.suffix.lower() in _OTHER_PICTURES:
        raise ReaderError(f"{output}: pages are written as PNG; name a .png file or a folder")
    with options.open_book(arguments, prefetch=0) as book:
        pages = options.pages(book, arguments.pages)
        if output.suffix.lower() == ".png":
            most = max(_MOST_SHEET_PIXELS // (book.settings.width * book.settings.height), 1)
            images = [page.image for _, page in islice(pages, most + 1)]
            if len(images) > most:
                raise ReaderError(f"{output}: one sheet holds {most} pages; name a folder for more")
            _save(_contact_sheet(images), output)
            count = len(images)
        else:
            count = 0
            for number, page in pages:
                _save(page.image, output / f"page-{number:04}.png")
                count += 1
    print(f"Wrote {count} page{'s' * (count != 1)} to {output}", file=sys.stderr)


def _contact_sheet(images: list[Image.Image]) -> Image.Image:
    across = len(images) if len(images) <= 3 else math.ceil(math.sqrt(len(images)))
    down = math.ceil(len(images) / across)
    width, height = images[0].width + _GUTTER, images[0].height + _GUTTER
    sheet = Image.new("L", (across * width - _GUTTER, down * height - _GUTTER), _GUTTER_GREY)
    for index, image in enumerate(images):
        sheet.paste(image, (index % across * width, index // across * height))
    return sheet


def _save(image: Image.Image, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, "PNG", compress_level=1)
    except OSError as error:
        raise ReaderError(f"{path}: cannot be written: {error.strerror}") from error
