"""Memo tables that share an allowance of bytes."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

ENTRY_BYTES = 160  # a dictionary slot, a small key and an object header


class Budget:
    """An allowance of bytes. When it is overdrawn, the newer half of what it holds is dropped.

    What is common in a book turns up early, so this keeps nearly what least-recently-used would,
    and a hit stays a plain dictionary look-up.
    """

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._lock = threading.Lock()  # some budgets serve every book in the process
        self._tables: dict[int, dict[Any, Any]] = {}
        self._older: dict[int, int] = {}  # how many of each table's entries are in the older half
        self._spent = 0

    def store(self, table: dict[K, V], key: K, value: V, size: int = 0) -> V:
        """Put `value`, which holds `size` bytes beyond its header, in `table`."""
        with self._lock:
            if self._spent > self._limit:
                self._drop_newer()
            self._spent += ENTRY_BYTES + size
            self._tables[id(table)] = table
            table[key] = value
            if self._spent <= self._limit // 2:
                self._older[id(table)] = len(table)
        return value

    def release(self) -> None:
        with self._lock:
            self._older.clear()
            self._drop_newer()
            self._tables.clear()
            self._spent = 0

    def _drop_newer(self) -> None:
        for name, table in self._tables.items():
            for _ in range(len(table) - self._older.get(name, 0)):
                table.popitem()
        self._spent = self._limit // 2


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
