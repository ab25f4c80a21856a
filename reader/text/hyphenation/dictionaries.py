"""Which of pyphen's dictionaries a language uses, and their indexes in the cache folder."""

import os
from functools import cache, lru_cache
from importlib.machinery import PathFinder
from pathlib import Path

from reader.cache_folder import CacheFolder
from reader.errors import ReaderError
from reader.text.hyphenation.patterns import FORMAT, Patterns, index_of

# Where a language has several dictionaries, or one under another name.
_USUAL = {"de": "de-de", "en": "en-us", "no": "nb-no", "pt": "pt-br"}
_NEVER = ("th",)  # Thai lines end without a hyphen


class Dictionaries:
    """The patterns that a document has needed so far."""

    def __init__(self, folder: CacheFolder) -> None:
        self._folder = folder
        self._loaded: dict[str, Patterns] = {}

    def patterns(self, language: str) -> Patterns | None:
        """`language` is a BCP 47 tag in lower case."""
        if (name := _file_for(language)) and name not in self._loaded:
            self._loaded[name] = Patterns(self._index(dictionary_folder() / name))
        return self._loaded.get(name)

    def close(self) -> None:
        self._loaded.clear()

    def _index(self, dictionary: Path) -> bytes | memoryview:
        status = dictionary.stat()
        name = f"hyphenation/{dictionary.stem}-{FORMAT}-{status.st_size}-{status.st_mtime:.0f}"
        if (index := self._folder.read(name)) is not None:
            return index
        self._folder.write(name, built := _built(dictionary))
        return built


@lru_cache(maxsize=1)  # with no cache folder, the next book is likely in the same language
def _built(dictionary: Path) -> bytes:
    with dictionary.open("rb") as lines:
        return index_of(lines)


@lru_cache(maxsize=64)
def _file_for(language: str) -> str:
    """Empty if there is none. `de-ch-1996` tries itself, then `de-ch`, and then `de`."""
    subtags, files = language.split("-")[:3], _files()
    tags = ("-".join(subtags[:count]) for count in (3, 2, 1))
    return next((files[tag] for tag in tags if tag in files), "")


@cache
def _files() -> dict[str, str]:
    names = sorted(name for name in os.listdir(dictionary_folder()) if name.endswith(".dic"))  # noqa: PTH208
    files = {name[len("hyph_") : -len(".dic")].lower().replace("_", "-"): name for name in names}
    languages = {tag.partition("-")[0]: name for tag, name in reversed(files.items())}
    usual = {language: files[tag] for language, tag in _USUAL.items() if tag in files}
    return {tag: name for tag, name in (languages | files | usual).items() if tag[:2] not in _NEVER}


@cache
def dictionary_folder() -> Path:
    """Found without importing pyphen, whose own imports cost more than a first page."""
    package = PathFinder.find_spec("pyphen")
    if not (package and package.origin):
        raise ReaderError("the pyphen package is missing; install Inkleaf again")
    return Path(package.origin).with_name("dictionaries")
