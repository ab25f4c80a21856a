"""Inkleaf: turns an HTML book into pages, at the cost of one page."""

from reader.book.book import Book
from reader.book.page import Page
from reader.errors import ReaderError
from reader.layout.marks import Word
from reader.settings import Settings

__all__ = ["Book", "Page", "ReaderError", "Settings", "Word"]
