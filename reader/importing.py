"""Importing a library without the parts of it that a reader never uses.

To open a PNG, Pillow imports `logging`, `fractions` and all that they need, which takes longer
than decoding a cover. Here they are imported on first use instead, as Python 3.15 can be told to.
"""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import get_ident
from types import ModuleType
from typing import Any


class _Logger:
    """Until something imports `logging`, nothing can be listening for a debug message."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "debug" and "logging" not in sys.modules:
            return lambda *_, **__: None
        return getattr(import_module("logging").getLogger(self._name), attribute)


# What Pillow and Cython's modules take from a module as soon as they import it.
_TAKEN_AT_ONCE: dict[str, dict[str, object]] = {
    "logging": {"getLogger": _Logger},
    "fractions": {"Fraction": lambda *parts: import_module("fractions").Fraction(*parts)},
    "inspect": {
        "CO_OPTIMIZED": 0x1,
        "CO_NEWLOCALS": 0x2,
        "CO_VARARGS": 0x4,
        "CO_VARKEYWORDS": 0x8,
        "CO_GENERATOR": 0x20,
        "CO_COROUTINE": 0x80,
        "CO_ASYNC_GENERATOR": 0x200,
    },
}


class _StandIn(ModuleType):
    _importer: int | None = None
    """The thread that it was made for, while that is importing."""

    def __getattr__(self, attribute: str) -> Any:
        if self._importer == get_ident():
            if attribute in (at_once := _TAKEN_AT_ONCE.get(self.__name__, {})):
                return at_once[attribute]
            if attribute == "__path__":  # `from … import` asks, to see if it is a package
                raise AttributeError(attribute)
        return getattr(self._real(), attribute)

    def __setattr__(self, attribute: str, value: object) -> None:
        if attribute == "_importer":
            super().__setattr__(attribute, value)
        else:
            setattr(self._real(), attribute, value)

    def __delattr__(self, attribute: str) -> None:
        delattr(self._real(), attribute)

    def __dir__(self) -> list[str]:
        return dir(self._real())

    def _real(self) -> ModuleType:
        self._withdraw()
        return import_module(self.__name__)

    def _offer(self) -> None:
        package, _, name = self.__name__.rpartition(".")
        parent = import_module(package) if package else None
        if sys.modules.setdefault(self.__name__, self) is self:
            self._importer = get_ident()
            if parent:
                setattr(parent, name, self)

    def _withdraw(self) -> None:
        self._importer = None
        if sys.modules.get(self.__name__) is self:
            sys.modules.pop(self.__name__, None)


@contextmanager
def deferred(*names: str) -> Iterator[None]:
    """Whoever imports one of these modules meanwhile gets a stand-in, which loads it on use."""
    stand_ins = [_StandIn(name) for name in names]
    try:
        for each in stand_ins:
            each._offer()
        yield
    finally:
        for each in stand_ins:
            each._withdraw()


@contextmanager
def uncollected() -> Iterator[None]:
    """Modules last for good, so searching them for garbage is a twentieth of start-up wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # or this would undo the program's own freeze
            gc.freeze()
            gc.unfreeze()  # into the oldest generation, which is seldom searched
        if was_enabled:
            gc.enable()
