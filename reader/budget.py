"""Memo tables that share an allowance of bytes."""

from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

ENTRY_BYTES = 160  # a dictionary slot, a small key and an object header


class Budget:
    """An allowance of bytes. When it is overdrawn, every table that draws on it starts afresh.

    Emptying is cruder than least-recently-used, but it keeps a hit a plain dictionary look-up.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._spent = 0
        self._tables: dict[int, dict[Any, Any]] = {}

    def store(self, table: dict[K, V], key: K, value: V, size: int = 0) -> V:
        """Put `value`, which holds `size` bytes beyond its header, in `table`."""
        if self._spent > self._limit:
            self.release()
        self._spent += ENTRY_BYTES + size
        self._tables[id(table)] = table
        table[key] = value
        return value

    def release(self) -> None:
        tables, self._tables, self._spent = self._tables, {}, 0
        for table in list(tables.values()):
            table.clear()


class Memo(dict[K, V]):
    """A dictionary that fills itself from `make`, within a budget."""

    def __init__(
        self, make: Callable[[K], V], budget: Budget, weigh: Callable[[V], int] | None = None
    ) -> None:
        self._make = make
        self._budget = budget
        self._weigh = weigh

    def __missing__(self, key: K) -> V:
        value = self._make(key)
        return self._budget.store(self, key, value, self._weigh(value) if self._weigh else 0)
