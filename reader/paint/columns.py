"""Pixels stored a column at a time, so that setting things side by side is joining bytes."""

from typing import NamedTuple

WHITE = b"\xff"


class Columns(NamedTuple):
    """`left` is from the pen, and `top` above the baseline."""

    left: int
    top: int
    height: int
    pixels: bytes

    @property
    def right(self) -> int:
        return self.left + len(self.pixels) // self.height

    def framed(self, top: int, height: int) -> "Columns":
        """The same picture, padded or cropped to other rows."""
        if (top, height) == (self.top, self.height):
            return self
        first, last = max(self.top - top, 0), min(self.top - top + height, self.height)
        above = WHITE * min(max(top - self.top, 0), height)
        pixels = b"".join(
            (above + self.pixels[at + first : at + max(last, first)]).ljust(height, WHITE)
            for at in range(0, len(self.pixels), self.height)
        )
        return Columns(self.left, top, height, pixels)

    def widened(self, left: int, right: int) -> bytes:
        """The pixels, padded to reach these columns."""
        pixels = WHITE * ((self.left - left) * self.height) + self.pixels
        return pixels.ljust((right - left) * self.height, WHITE)

    def parted(self, column: int) -> tuple[bytes, bytes]:
        """The pixels before a column and from it, each padded to reach it."""
        at = (column - self.left) * self.height
        if at <= 0:
            return b"", WHITE * -at + self.pixels
        return self.pixels[:at].ljust(at, WHITE), self.pixels[at:]


def darker(one: bytes, other: bytes) -> bytes:
    return bytes([a if a < b else b for a, b in zip(one, other, strict=True)])  # `min` is slower
