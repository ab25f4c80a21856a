"""The painted pages on either side of the reader."""

from collections.abc import Iterator

from reader.book.page import Leaf
from reader.book.places import Places
from reader.layout.galley import END, START, Place
from reader.settings import Settings

Request = tuple[Place | None, Place | None]
"""A page's start and end. With one left out, the page is as much as fits beside the other."""

_BYTES = 16 * 1024 * 1024


def request_after(leaf: Leaf) -> Request | None:
    return None if leaf.sheet.end == END else (leaf.sheet.end, None)


def request_before(leaf: Leaf, trail: Places, steps: int = 1) -> Request | None:
    """For the page before `leaf`, which is `steps` back along the trail from the reader."""
    start = leaf.sheet.start
    if start == START:
        return None
    return (trail[len(trail) - steps] if steps <= len(trail) else None), start


class NeighbourCache:
    """A request always gives the same pixels, so this can change only how soon they come."""

    def __init__(self, settings: Settings) -> None:
        affordable = (_BYTES // (settings.width * settings.height) - 1) // 2
        self._reach = min(settings.prefetch, max(affordable, 1))
        self._leaves: dict[Request, Leaf] = {}
        self.get = self._leaves.get

    def put(self, request: Request, leaf: Leaf) -> None:
        if self._reach:
            self._leaves[request] = self._leaves[leaf.sheet.start, leaf.sheet.end] = leaf

    def clear(self) -> None:
        self._leaves.clear()

    def plan(self, current: Leaf, trail: Places, *, backwards: bool) -> Request | None:
        """Drop what is out of reach, and name the next page to paint, leaning the reader's way."""
        kept = {id(current)}
        missing = []
        for side in (backwards, not backwards):
            for request, leaf in self._neighbours(current, trail, backwards=side):
                if leaf is None:
                    missing.append(request)
                else:
                    kept.add(id(leaf))
        for request, leaf in list(self._leaves.items()):
            if id(leaf) not in kept:
                self._leaves.pop(request, None)
        return missing[0] if missing else None

    def _neighbours(
        self, leaf: Leaf, trail: Places, *, backwards: bool
    ) -> Iterator[tuple[Request, Leaf | None]]:
        for steps in range(1, self._reach + 1):
            request = request_before(leaf, trail, steps) if backwards else request_after(leaf)
            if request is None:
                return
            neighbour = self.get(request)
            yield request, neighbour
            if neighbour is None:
                return
            leaf = neighbour
