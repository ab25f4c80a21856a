"""A document: its sections of text, and the resources that they name."""

import codecs
import io
import os
import stat
from pathlib import Path
from typing import BinaryIO, Self
from urllib.parse import unquote

from reader.errors import ReaderError
from reader.source import formats
from reader.source.resources import open_resource
from reader.source.section import Section
from reader.stats import Stats


class Document:
    def __init__(self, name: str, sections: list[Section], folder: Path | None = None) -> None:
        self.name = name
        self.sections = sections
        self._folder = folder
        self._size = sum(section.size for section in sections)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], stats: Stats) -> Self:
        file = Path(path)
        name = str(file) if str(file).isprintable() else repr(str(file))
        try:
            mode = file.stat().st_mode
            if not stat.S_ISREG(mode):
                kind = "a folder" if stat.S_ISDIR(mode) else "a device or pipe"
                raise ReaderError(f"{name}: this is {kind}, not a file")
            stream = file.open("rb", buffering=0)
            try:
                formats.require_text(name, stream.read(formats.HEAD_BYTES))
                return cls(name, [Section(name, stream, stats)], file.absolute().parent)
            except BaseException:
                stream.close()
                raise
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise ReaderError(f"{name}: cannot be opened: {cause}") from error

    @classmethod
    def from_html(cls, *texts: str, stats: Stats) -> Self:
        """A document with one section for each string, and no files beside it."""
        name = "<string>"
        encoded = (text.removeprefix("\ufeff").encode(errors="replace") for text in texts)
        streams = (io.BytesIO(codecs.BOM_UTF8 + data) for data in encoded)
        return cls(name, [Section(name, stream, stats) for stream in streams])

    def resource(self, reference: str) -> BinaryIO | None:
        """An open stream of what `reference` names, if the document may have it."""
        return open_resource(reference, self._folder)

    def is_named(self, reference: str) -> bool:
        """Whether a link's path, without its fragment, leads to this document."""
        return unquote(reference).removeprefix("./") in ("", Path(self.name).name)

    def holds(self, section: int, offset: int) -> bool:
        if section >= len(self.sections):
            return False
        return offset == 0 or any(self.sections[section].read(offset - 1))

    def fraction_at(self, section: int, offset: int) -> float:
        before = sum(earlier.size for earlier in self.sections[:section])
        return (before + self.sections[section].byte_at(offset)) / self._size

    def offset_at(self, fraction: float) -> tuple[int, int]:
        """The section and character offset that lie `fraction` of the way through the bytes."""
        byte, index = fraction * self._size, 0
        while index + 1 < len(self.sections) and byte >= self.sections[index].size:
            byte -= self.sections[index].size
            index += 1
        return index, self.sections[index].offset_at(byte)

    def close(self) -> None:
        for section in self.sections:
            section.close()
