from contextlib import ExitStack

import pytest

from reader import Book, Settings
from reader.source.document import Document
from reader.stats import Stats


@pytest.fixture
def book(write):
    """Opens bytes as a book. The name is no clue to the format."""
    with ExitStack() as stack:

        def book(data, name="a 书.dat", **options):
            settings = Settings(width=400, height=300, font_size=16, prefetch=0)
            return stack.enter_context(Book.open(write(data, name), settings, **options))

        yield book


@pytest.fixture
def document(write):
    with ExitStack() as stack:

        def document(data, name="a 书.dat"):
            opened = Document.from_file(write(data, name), Stats())
            stack.callback(opened.close)
            return opened

        yield document
