"""The store, as the reader's program sees it."""

import json
import os
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from pathlib import Path
from types import EllipsisType
from typing import Any, Self

from reader.state.database import Database
from reader.state.schema import SavedDefault
from reader.user_folders import user_folder


class Store:
    """Give it to `Book.open` and `Library`. Any thread may call it, and opening it never fails."""

    def __init__(self, folder: str | os.PathLike[str] | EllipsisType | None = ...) -> None:
        """`folder` is the user's data folder unless given. With `None`, nothing is written."""
        path = user_folder("data") if folder is ... else folder
        self.database = Database(None if path is None else Path(path).absolute())
        self.defaults = Defaults(self.database)
        if folder is ... and path is None:
            self.database.complain("there is no home folder")

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def last_path(self) -> Path | None:
        """Where the book that was opened last was. It may have gone since."""
        rows = self.database.query("SELECT path FROM books ORDER BY opened DESC LIMIT 1")
        return Path(os.fsdecode(rows[0][0])) if rows and rows[0][0] else None

    @property
    def can_save(self) -> bool:
        """False from when the disk refuses a change until it takes one again."""
        return self.database.is_on_disk

    def take_notice(self) -> str | None:
        """Something to tell the user, such as that nothing can be saved. Each comes once."""
        try:
            return self.database.notices.popleft()
        except IndexError:
            return None


class Defaults(MutableMapping[str, Any]):
    """The reader's own choices, as JSON values. Those named as settings apply to every book."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __getitem__(self, name: str) -> Any:
        return self._all()[name]

    def __setitem__(self, name: str, value: Any) -> None:
        row = SavedDefault(name, json.dumps(value))
        if row != self._database.get(SavedDefault, name):
            self._database.put(row)
            self._database.flush()

    def __delitem__(self, name: str) -> None:
        if (row := self._database.get(SavedDefault, name)) is None:
            raise KeyError(name)
        self._database.remove(row)
        self._database.flush()

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def _all(self) -> dict[str, Any]:
        values = {}
        for name, value in self._database.select(SavedDefault, ""):
            with suppress(ValueError):
                values[name] = json.loads(value)
        return values
