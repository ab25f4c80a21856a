"""Memo tables that share an allowance of bytes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

ENTRY_BYTES = 160  # a dictionary slot, a small key and an object header
_OVERDRAFTS_A_RENEWAL = 16


class Budget:
    """An allowance of bytes. When it is overdrawn, the newer half of what it holds is dropped.

    What is common in a book turns up early, so this keeps nearly what least-recently-used would,
    and a hit stays a plain dictionary look-up. The first time, and now and then, all is dropped:
    a book's front matter is not like the rest of it.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._tables: dict[int, dict[Any, Any]] = {}
        self._older: dict[int, int] | None = None  # each table's length when half was spent
        self._spent = self._overdrafts = 0
        self.on_trim: Callable[[], object] = tuple

    def store(self, table: dict[K, V], key: K, value: V, size: int = 0) -> V:
        """Put `value`, which holds `size` bytes beyond its header, in `table`."""
        self._spent += ENTRY_BYTES + size
        if 2 * self._spent > self._limit:
            self._make_room(ENTRY_BYTES + size)
        if not table:
            self._tables[id(table)] = table
        table[key] = value
        return value

    def release(self) -> None:
        self._trim({})
        self._tables, self._older, self._spent = {}, None, 0

    def _make_room(self, needed: int) -> None:
        if self._older is None:
            self._older = {name: len(table) for name, table in self._tables.copy().items()}
        if self._spent > self._limit:
            self._overdrafts += 1
            if self._overdrafts % _OVERDRAFTS_A_RENEWAL == 1:
                self.release()
                self._spent = needed
            else:
                self._trim(self._older)
                self._spent = self._limit // 2 + needed

    def _trim(self, lengths: dict[int, int]) -> None:
        self.on_trim()
        # Some tables serve every book in the process, so another thread may be here too.
        for name, table in self._tables.copy().items():
            with suppress(KeyError):
                while len(table) > lengths.get(name, 0):
                    table.popitem()


class Memo(dict[K, V]):
    """A dictionary that fills itself from `make`, within a budget."""

    def __init__(
        self, make: Callable[[K], V], budget: Budget, weigh: Callable[[V], int] | None = None
    ) -> None:
        self._make = make
        self._store = budget.store
        self._weigh = weigh

    def __missing__(self, key: K) -> V:
        value = self._make(key)
        return self._store(self, key, value, self._weigh(value) if self._weigh else 0)
