"""Random access to deflated data, in bounded memory."""

import zlib
from collections.abc import Callable

from reader.source.section import Damaged

BLOCK_BYTES = 32 * 1024
_INPUT_BYTES = 32 * 1024
_LANDMARKS = 32
_RECENT_MARKS = 8

_Mark = tuple["zlib._Decompress", int]
"""All that is needed to inflate from the start of a block, about 40 kB; and where that is."""


class Inflater:
    """Deflate can only be read forwards, so its state is saved on the way.

    Landmarks spread over the whole bound the cost of a jump. Marks at the blocks last passed
    make the turns that follow cheap, backwards too.
    """

    def __init__(self, read: Callable[[int, int], bytes], start: int, size: int) -> None:
        self._read = read
        self._stride = max(size // BLOCK_BYTES // _LANDMARKS, _RECENT_MARKS)
        self._landmarks = {0: (zlib.decompressobj(-zlib.MAX_WBITS), start)}
        self._recent: dict[int, _Mark] = {}
        self._held = (-1, b"")

    def read(self, at: int, count: int) -> bytes:
        """Fewer bytes only if the data ends first."""
        parts, end = [], at + count
        while at < end and (part := self._block(at // BLOCK_BYTES)[at % BLOCK_BYTES :][: end - at]):
            parts.append(part)
            at += len(part)
        return b"".join(parts)

    def _block(self, wanted: int) -> bytes:
        if self._held[0] != wanted:
            marks = self._landmarks | self._recent
            first = max(index for index in marks if index <= wanted)
            mark, data = marks[first], b""
            for index in range(first, wanted + 1):
                data, mark = self._inflate(mark)
                if not data:
                    break
                self._note(index + 1, mark)
            self._held = (wanted, data)
        return self._held[1]

    def _note(self, index: int, mark: _Mark) -> None:
        (self._recent if index % self._stride else self._landmarks)[index] = mark
        if len(self._recent) > _RECENT_MARKS:
            del self._recent[next(iter(self._recent))]

    def _inflate(self, mark: _Mark) -> tuple[bytes, _Mark]:
        state, at, data = mark[0].copy(), mark[1], b""
        while len(data) < BLOCK_BYTES and not state.eof:
            packed = self._read(at, _INPUT_BYTES)
            try:
                data += state.decompress(packed, BLOCK_BYTES - len(data))
            except zlib.error as error:
                raise Damaged("is damaged") from error
            at += len(packed) - len(state.unconsumed_tail)
            if not packed:
                break
        return data, (state, at)
