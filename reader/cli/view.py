"""Read in a desktop window. With no file, open the built-in guide."""

import argparse

from reader.app import GUIDE
from reader.app.screen import open_screen
from reader.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", default=GUIDE)
    options.add_layout(parser)


def run(arguments: argparse.Namespace) -> None:
    with options.open_book(arguments) as book:
        root = open_screen()
        from reader.app.viewer import Viewer, tallest_page  # these need Tkinter

        if arguments.size is None:  # the default page is taller than many laptops' screens
            book.configure(height=min(book.settings.height, tallest_page(root)))
        Viewer(root, book)
        root.mainloop()
