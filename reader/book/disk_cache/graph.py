"""Records that refer to one another, as a list that JSON can hold.

A node is a kind's name and then its parts. A part is a plain value, or `[n]` for an earlier node.
Any named tuple or dataclass of the engine is a kind, so a new field needs nothing here. Reading
makes only such records and what `Special` makes: a file cannot name anything else to be called.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

Node = list[Any]
Parts = tuple[str, Iterable[Any]]
Special = Callable[[Any], Parts | None]
"""Takes apart what is not a plain record."""
Makers = Mapping[str, Callable[..., Any]]
"""Put those together again, by their kinds' names."""

_PLAIN = frozenset((str, int, float, bool, type(None)))
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, frozenset, set, dict)}
_PACKAGES = ("reader.layout.", "reader.markup.", "reader.style.", "reader.text.")


class Writer:
    """Equal nodes are written once. Nothing recurses, as frames link as deep as elements nest."""

    def __init__(self, special: Special) -> None:
        self.nodes: list[Node] = []
        self._special = special
        self._by_content: dict[str, int] = {}
        self._by_identity: dict[int, tuple[int, object]] = {}  # holding it keeps its id its own

    def add(self, root: object) -> int:
        """Raises `TypeError` for what cannot be written, and for a circle."""
        known = self._by_identity
        opened: dict[int, Node] = {}
        pending = [root]
        while pending:
            value = pending[-1]
            if id(value) in known:
                pending.pop()
            elif id(value) in opened:
                known[id(value)] = self._store(opened.pop(id(value))), value
            else:
                kind, parts = self._special(value) or _parts(value)
                node = opened[id(value)] = [kind, *parts]
                pending += (part for part in node if type(part) not in _PLAIN)
        return known[id(root)][0]

    def _store(self, node: Node) -> int:
        try:
            node = [p if type(p) in _PLAIN else [self._by_identity[id(p)][0]] for p in node]
        except KeyError:
            raise TypeError(f"a {node[0]} refers to itself") from None
        number = self._by_content.setdefault(repr(node), len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return number


class Reader:
    """Makes only the nodes that are asked for, and each once."""

    def __init__(self, node: Callable[[int], Node], makers: Makers) -> None:
        self._node = node
        self._makers = makers
        self._made: dict[int, Any] = {}

    def get(self, root: int) -> Any:
        made, needed, pending = self._made, dict[int, Node](), [root]
        while pending:
            if (number := pending.pop()) not in made and number not in needed:
                needed[number] = self._node(number)
                pending += (part[0] for part in needed[number] if type(part) is list)
        for number in sorted(needed):
            kind, *parts = needed[number]
            values = [made[p[0]] if type(p) is list else _shared(p) for p in parts]
            maker = self._makers.get(kind)
            made[number] = maker(*values) if maker else _whole(kind, values)
        return made[root]


def _shared(value: object) -> object:
    """The parser compares its constants by identity."""
    return sys.intern(value) if type(value) is str and value.isidentifier() else value


def _parts(value: Any) -> Parts:
    kind = type(value)
    if kind in _COLLECTIONS.values():
        return kind.__name__, value.items() if kind is dict else value
    if _is_record(kind):
        parts = (
            value if isinstance(value, tuple) else (getattr(value, f.name) for f in fields(kind))
        )
        return f"{kind.__module__}:{kind.__name__}", parts
    if isinstance(value, Sequence) and kind.__module__.startswith(_PACKAGES):  # a lazy list
        return "list", value
    raise TypeError(f"a {kind.__name__} is not a record")


def _whole(name: str, values: list[Any]) -> Any:
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](values)
    module, _, attribute = name.partition(":")
    kind: Any = getattr(sys.modules.get(module), attribute, None)
    if not _is_record(kind):
        raise TypeError(f"{name} is not a record")
    return kind(*values)


def _is_record(kind: object) -> bool:
    is_ours = isinstance(kind, type) and kind.__module__.startswith(_PACKAGES)
    return is_ours and (hasattr(kind, "_fields") or is_dataclass(kind))
