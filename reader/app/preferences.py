"""What a reader is started with, and what its user has chosen since."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reader.app.screens.wording import LANGUAGES, language_of_locale
from reader.paint.packing import ROTATIONS
from reader.settings import Settings
from reader.state.store import Store

_CHOICES = {
    "rotate": ROTATIONS,
    "language": tuple(LANGUAGES),
    "status_line": (False, True),
    "night": (False, True),
}
OF_BOOKS = ("font_size", "line_height", "margin", "font", "justify", "article")
_LAST_SETUP = "setup"


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What the reader was started with."""

    folder: Path
    """The library."""
    settings: Settings = field(default_factory=Settings)
    rotate: int = 0
    language: str = field(default_factory=language_of_locale)
    status_line: bool = False
    encoding: str | None = None
    can_power_off: bool = False
    named: frozenset[str] = frozenset()
    """Options that were asked for, even if only at their usual values."""

    def options(self) -> dict[str, Any]:
        """Those that the menus can change."""
        names = (*_CHOICES, *OF_BOOKS)
        return {n: getattr(self if hasattr(self, n) else self.settings, n) for n in names}

    def given(self) -> dict[str, Any]:
        """Those of the `options` that were not just left out."""
        usual = Setup(folder=self.folder).options()
        return {n: v for n, v in self.options().items() if n in self.named or v != usual[n]}


class Preferences:
    """The newer word wins: a choice in the menus lasts until its option has a new value."""

    rotate: int
    language: str
    status_line: bool
    night: bool

    def __init__(self, setup: Setup, store: Store) -> None:
        self._saved = store.defaults
        options, given, saved = setup.options(), setup.given(), dict(self._saved)
        before = last if isinstance(last := saved.get(_LAST_SETUP), dict) else {}
        changed = {name: value for name, value in given.items() if value != before.get(name, ...)}
        for name in changed.keys() & saved.keys():
            del self._saved[name], saved[name]
        self._saved[_LAST_SETUP] = before | given
        self._for_next_book = {name: changed[name] for name in changed.keys() & OF_BOOKS}
        for name, choices in _CHOICES.items():
            setattr(self, name, saved[name] if saved.get(name) in choices else options[name])

    def choose(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._saved[name] = value

    def take_overrides(self, settings: Settings) -> dict[str, Any]:
        """The options that are new in this run, where its first book's own settings differ."""
        new, self._for_next_book = self._for_next_book, {}
        return {name: value for name, value in new.items() if getattr(settings, name) != value}
