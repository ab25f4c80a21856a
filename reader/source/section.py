"""One stream of a document's text, decoded a chunk at a time."""

import codecs
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from typing import BinaryIO

from reader.errors import ReaderError
from reader.source import encoding
from reader.stats import Stats

CHUNK_BYTES = 16 * 1024
_CHUNKS_KEPT = 3


class Section:
    """Text addressed by character offset, before any newline normalisation.

    Each chunk's first offset and decoder state are noted as it is first read, so reading can
    resume anywhere that it has been before.
    """

    def __init__(self, name: str, stream: BinaryIO, stats: Stats) -> None:
        self._name = name
        self._stream = stream
        self._stats = stats
        self.size = stream.seek(0, 2)
        """In bytes."""
        mark, self._codec = encoding.byte_order_mark(self._bytes(0, 3))
        self._origin = len(mark)
        self._chunk_count = -(-(self.size - self._origin) // CHUNK_BYTES)
        self._starts = array("Q", [0])
        self._decoder_states: dict[int, tuple[bytes, int]] = {}
        self._recent: dict[int, str] = {}

    def read(self, offset: int) -> Iterator[str]:
        """The text from `offset` to the end, in chunks."""
        for index in range(bisect_right(self._starts, offset) - 1, self._chunk_count):
            if text := self._chunk(index)[max(offset - self._starts[index], 0) :]:
                yield text

    def byte_at(self, offset: int) -> float:
        """How far into the bytes an offset that has been read lies, to within a chunk's mix."""
        index = bisect_right(self._starts, offset) - 1
        if index + 1 == len(self._starts):
            return min(index * CHUNK_BYTES, self.size)
        start, end = self._starts[index : index + 2]
        return index * CHUNK_BYTES + self._chunk_size(index) * (offset - start) / (end - start)

    def offset_at(self, byte: float) -> int:
        """The inverse of `byte_at`."""
        if not self._chunk_count:
            return 0
        index = min(int(byte // CHUNK_BYTES), self._chunk_count - 1)
        for unread in range(len(self._starts) - 1, index + 1):
            self._chunk(unread)
        start, end = self._starts[index : index + 2]
        return start + round((end - start) * (byte - index * CHUNK_BYTES) / self._chunk_size(index))

    def close(self) -> None:
        self._stream.close()

    def _chunk_size(self, index: int) -> int:
        return min(CHUNK_BYTES, self.size - self._origin - index * CHUNK_BYTES)

    def _chunk(self, index: int) -> str:
        if index not in self._recent:
            if len(self._recent) == _CHUNKS_KEPT:
                del self._recent[next(iter(self._recent))]
            self._recent[index] = self._decode(index)
        return self._recent[index]

    def _decode(self, index: int) -> str:
        at = self._origin + index * CHUNK_BYTES
        data = self._bytes(at, CHUNK_BYTES)
        if self._codec is None and (first := encoding.first_non_ascii(data)) is not None:
            sample = self._bytes(max(at + first - 32, 0), encoding.SAMPLE_BYTES)
            self._codec = encoding.choose_codec(self._bytes(0, CHUNK_BYTES), sample)
        decoder = codecs.getincrementaldecoder(self._codec or "ascii")("replace")
        initial = decoder.getstate()
        decoder.setstate(self._decoder_states.get(index, initial))
        text = decoder.decode(data, final=index + 1 == self._chunk_count)
        if index + 1 == len(self._starts):
            if decoder.getstate() != initial:
                self._decoder_states[index + 1] = decoder.getstate()
            self._starts.append(self._starts[index] + len(text))
        return text

    def _bytes(self, at: int, count: int) -> bytes:
        count = min(count, self.size - at)
        try:
            self._stream.seek(at)
            data = self._stream.read(count)
        except OSError as error:
            raise ReaderError(f"{self._name}: cannot be read: {error.strerror}") from error
        if len(data) < count:
            raise ReaderError(f"{self._name}: the file was cut short while it was open")
        self._stats.bytes_read += count
        return data
