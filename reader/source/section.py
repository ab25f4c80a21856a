"""One stream of a document's text, decoded a chunk at a time."""

import codecs
import io
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, Protocol

from reader.errors import ReaderError
from reader.source import encoding
from reader.stats import Stats

CHUNK_BYTES = 16 * 1024
_CHUNKS_KEPT = 3

Syntax = Literal["html", "xhtml", "text"]


class Damaged(OSError):
    """One part of a file is unreadable, and the rest may be sound."""


class Stream(Protocol):
    def seek(self, offset: int, whence: int = 0, /) -> int: ...

    def read(self, count: int, /) -> bytes: ...


class Origin:
    """What the sections of one file share. `codec` is the user's choice, if there is one."""

    def __init__(self, name: str, stats: Stats, codec: str | None = None) -> None:
        self.name = name
        self.stats = stats
        self.codec = codec
        self.recent_chunks: dict[tuple[object, int], str] = {}

    def error(self, cause: str) -> ReaderError:
        return ReaderError(f"{self.name}: {cause}")


class Section:
    """Text addressed by character offset, before any newline normalisation.

    Each chunk's first offset and decoder state are noted as it is first read, so reading can
    resume anywhere that it has been before. Nothing is read until then.
    """

    def __init__(
        self, origin: Origin, stream: Stream, key: str = "", syntax: Syntax = "html"
    ) -> None:
        self.key = key
        """What references made in this section are relative to."""
        self.syntax = syntax
        self.size = stream.seek(0, 2)
        """In bytes."""
        self.damage = ""
        """Once reading has met it, why the text ends early."""
        self._origin = origin
        self._stream = stream
        self._codec = origin.codec
        self._identity = object()  # `self` in the shared cache would be a reference cycle
        self._starts = array("Q", [0])
        self._decoder_states: dict[int, tuple[bytes, int]] = {}

    @classmethod
    def of_markup(cls, origin: Origin, markup: str, key: str = "") -> "Section":
        data = codecs.BOM_UTF8 + markup.encode(errors="replace") if markup else b""
        return cls(origin, io.BytesIO(data), key)

    @property
    def length_read(self) -> int:
        """The offset that reading has reached."""
        return self._starts[-1]

    def read(self, offset: int) -> Iterator[str]:
        """The text from `offset` to the end, in chunks."""
        index = bisect_right(self._starts, offset) - 1
        while (chunk := self._chunk(index)) is not None:
            if text := chunk[max(offset - self._starts[index], 0) :]:
                yield text
            index += 1

    def read_bytes(self, at: int, count: int) -> bytes:
        count = min(count, self.size - at)
        try:
            self._stream.seek(at)
            data = self._stream.read(count)
        except Damaged:
            raise
        except OSError as error:
            raise self._origin.error(f"cannot be read: {error.strerror}") from error
        if len(data) < count:
            raise self._origin.error("the file was cut short while it was open")
        self._origin.stats.bytes_read += count
        return data

    def chunks_read(self) -> tuple[str | None, list[int], list[tuple[int, str, int]]]:
        """The codec, each chunk's first offset and the decoder's states, as plain values."""
        states = [(n, held.hex(), flags) for n, (held, flags) in self._decoder_states.items()]
        return self._codec, self._starts.tolist(), states

    def adopt_chunks(
        self, codec: str | None, starts: list[int], states: list[tuple[int, str, int]]
    ) -> None:
        """Take what `chunks_read` gave in an earlier run, so that reading can start anywhere."""
        if len(starts) > len(self._starts):
            decoded = {n: (bytes.fromhex(held), flags) for n, held, flags in states}
            codec = codec and codecs.lookup(codec).name
            self._codec, self._starts, self._decoder_states = codec, array("Q", starts), decoded

    def declared_codec(self) -> str | None:
        """By the user or by a label. Unlike a guess, it is the same however far one has read."""
        try:
            return self._origin.codec or encoding.declared_codec(self.read_bytes(0, CHUNK_BYTES))
        except Damaged:
            return None

    def byte_at(self, offset: int) -> float:
        """How far into the bytes an offset that has been read lies, to within a chunk's mix."""
        index = bisect_right(self._starts, offset) - 1
        if index + 1 == len(self._starts):
            return min(index * CHUNK_BYTES, self.size)
        start, end = self._starts[index : index + 2]
        return index * CHUNK_BYTES + self._chunk_size(index) * (offset - start) / (end - start)

    def offset_at(self, byte: float) -> int:
        """The inverse of `byte_at`."""
        index = int(byte // CHUNK_BYTES)
        for unread in range(len(self._starts) - 1, index + 1):
            if self._chunk(unread) is None:
                return self.length_read
        start, end = self._starts[index : index + 2]
        share = min((byte - index * CHUNK_BYTES) / self._chunk_size(index), 1)
        return start + round((end - start) * share)

    @cached_property
    def _mark_size(self) -> int:
        """As in a browser, a byte order mark overrules even the user."""
        mark, codec = encoding.byte_order_mark(self.read_bytes(0, 4))
        self._codec = codec or self._codec
        return len(mark)

    def _chunk_size(self, index: int) -> int:
        return min(CHUNK_BYTES, self.size - self._mark_size - index * CHUNK_BYTES)

    def _chunk(self, index: int) -> str | None:
        """`None` after the last chunk that can be read."""
        recent, key = self._origin.recent_chunks, (self._identity, index)
        if key not in recent:
            try:
                if self._chunk_size(index) <= 0:
                    return None
                recent[key] = self._decode(index)
            except Damaged as damage:
                self.damage = str(damage)
                return None
            if len(recent) > _CHUNKS_KEPT:
                del recent[next(iter(recent))]
        return recent[key]

    def _decode(self, index: int) -> str:
        at = self._mark_size + index * CHUNK_BYTES
        data = self.read_bytes(at, CHUNK_BYTES)
        if self._codec is None and (first := encoding.first_non_ascii(data)) is not None:
            sample = self.read_bytes(max(at + first - 32, 0), encoding.SAMPLE_BYTES)
            self._codec = encoding.choose_codec(self.read_bytes(0, CHUNK_BYTES), sample)
        decoder = codecs.getincrementaldecoder(self._codec or "utf-8")("replace")  # or ASCII
        initial = decoder.getstate()
        decoder.setstate(self._decoder_states.get(index, initial))
        text = decoder.decode(data, final=at + CHUNK_BYTES >= self.size)
        if index + 1 == len(self._starts):
            if decoder.getstate() != initial:
                self._decoder_states[index + 1] = decoder.getstate()
            self._starts.append(self._starts[index] + len(text))
        return text
