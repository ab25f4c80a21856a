"""A skim's checkpoints and its sections' chunks: a line of JSON, then one for each node."""

import json
from functools import partial

from reader.book.disk_cache import graph
from reader.layout.flow import Checkpoint
from reader.layout.skim import Deferred, Forgotten, Skim
from reader.markup.elements import IMPLIED
from reader.markup.tags import Tag
from reader.source.document import Document
from reader.style.cascade import Situation
from reader.style.loading import SheetSource
from reader.style.matching import Waiting


def encode(skim: Skim, document: Document) -> bytes:
    """Raises `TypeError` if a checkpoint holds something that is not a record."""
    known = [(n, *skim.known(n)) for n in range(skim.section_count)]
    writer = graph.Writer(_Specials(skim).parts)  # once `known` has loaded all their sheets
    sections = [
        (
            number,
            [
                (each.offset, None if isinstance(each, Forgotten) else writer.add(each))
                for each in checkpoints
            ],
            is_finished,
            document.sections[number].chunks_read(),
        )
        for number, checkpoints, is_finished in known
        if checkpoints
    ]
    line = json.JSONEncoder(separators=(",", ":")).encode
    return "\n".join(map(line, [sections, *writer.nodes])).encode()


def decode(contents: bytes, skim: Skim, document: Document) -> int:
    """Returns how many checkpoints there were. A node is parsed only if one that is used has it."""
    sections, *nodes = contents.decode().split("\n")
    reader = graph.Reader(lambda number: json.loads(nodes[number]), _Specials(skim).makers)
    count = 0
    for number, checkpoints, is_finished, chunks in json.loads(sections):
        deferred = [
            Forgotten(offset) if node is None else Deferred(offset, partial(_made, reader, node))
            for offset, node in checkpoints
        ]
        document.sections[number].adopt_chunks(*chunks)
        skim.adopt(number, deferred, is_finished=is_finished)
        count += len(deferred)
    return count


def _made(reader: graph.Reader, node: int) -> Checkpoint | None:
    try:
        checkpoint = reader.get(node)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        return None
    return checkpoint if isinstance(checkpoint, Checkpoint) else None


class _Specials:
    """What in a checkpoint is not a record. A sheet is named by its source, and loaded again."""

    def __init__(self, skim: Skim) -> None:
        self._sections = skim.sections
        self._cascade, self._loader = skim.shared.cascade, skim.shared.sheets
        always = self._cascade.start.context.from_ancestors  # the default sheet, and the user's
        constants = [*(IMPLIED[name] for name in sorted(IMPLIED)), *always]
        self._known: dict[int, graph.Parts] = {
            id(each): ("constant", [number]) for number, each in enumerate(constants)
        }
        self._known |= {id(each.sheet): ("part", [each, "sheet"]) for each in always}
        numbers = {id(each): number for number, each in enumerate(self._sections)}
        for ready, (key, text, resources) in self._loader.sources() if self._loader else ():
            self._known[id(ready)] = ("sheet", [key, text, numbers[id(resources)]])
            self._known[id(ready.sheet)] = ("part", [ready, "sheet"])
            self._known[id(ready.waiting)] = ("part", [ready, "waiting"])
        self.makers: graph.Makers = {
            "constant": constants.__getitem__,
            "part": lambda whole, name: whole.sheet if name == "sheet" else whole.waiting,
            "sheet": self._sheet,
            "tag": lambda name, attributes, empty: Tag(name, attributes, empty=empty),
            "situation": self._cascade.situation,
            "waiting": Waiting.from_parts,
        }

    def parts(self, value: object) -> graph.Parts | None:
        if known := self._known.get(id(value)):
            return known
        if isinstance(value, Tag):
            return "tag", (value.name, value.raw_attrs, value.empty)
        if isinstance(value, Situation):
            return "situation", (value.parent, value.context, value.sheets, value.names_seen)
        return ("waiting", value.parts()) if isinstance(value, Waiting) else None

    def _sheet(self, key: str | None, text: str, section: int) -> object:
        if self._loader is None:
            raise ValueError("the author's sheets are ignored")
        return self._loader.sheet(SheetSource(key, text, self._sections[section]))
