"""Print the pages' text, as UTF-8, with a form feed on its own line between pages."""

import argparse
import re
import sys

from reader.cli import options

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")
    options.add_pages(parser, default=(1, None))
    options.add_layout(parser)


def run(arguments: argparse.Namespace) -> None:
    with options.open_book(arguments, prefetch=0) as book:
        for number, page in options.pages(book, arguments.pages):
            separator = "" if number == arguments.pages[0] else "\f\n"
            # A document must not be able to send escape sequences to the terminal.
            text = _CONTROLS.sub("", page.text.rstrip(" "))
            sys.stdout.buffer.write(f"{separator}{text}\n".encode())
