"""An EPUB's pictures, sheets and fonts, with obfuscated fonts made clear."""

import re
from collections.abc import Mapping
from itertools import cycle, islice
from operator import xor
from typing import BinaryIO, cast

from reader import limits
from reader.source.archive import Archive, Member

IDPF = "http://www.idpf.org/2008/embedding"
ADOBE = "http://ns.adobe.com/pdf/enc#RC"
OBFUSCATED_BYTES = {IDPF: 1040, ADOBE: 1024}
_UUID = r"(?i)[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"


class EpubResources:
    """`algorithms` says how members are enciphered; `identifiers` starts with the unique one."""

    def __init__(
        self, archive: Archive, algorithms: Mapping[str, str], identifiers: list[str]
    ) -> None:
        self._archive = archive
        self._algorithms = algorithms
        self._identifiers = identifiers

    def resolve(self, reference: str, base: str) -> str | None:
        return self._archive.resolve(reference, base)

    def open(self, key: str) -> BinaryIO | None:
        name = self._archive.find(key)
        if name is None or self._archive.size(name) > limits.RESOURCE_BYTES:
            return None
        if (algorithm := self._algorithms.get(name)) is None:
            return cast(BinaryIO, Member(self._archive, name))
        if algorithm not in OBFUSCATED_BYTES or not (secret := self._secret(algorithm)):
            return None
        mask = bytes(islice(cycle(secret), OBFUSCATED_BYTES[algorithm]))
        return cast(BinaryIO, _Obfuscated(self._archive, name, mask))

    def _secret(self, algorithm: str) -> bytes:
        if algorithm == ADOBE:  # the book's UUID, which need not be its unique identifier
            found = re.search(_UUID, " ".join(self._identifiers))
            return bytes.fromhex(found[0].replace("-", "")) if found else b""
        try:  # `hashlib` would load OpenSSL, for 4 ms and 3 MB
            from _sha1 import sha1  # type: ignore[import-not-found]
        except ImportError:
            from hashlib import sha1

        unique = "".join(self._identifiers[:1]).replace(" ", "")
        return bytes(sha1(unique.encode(), usedforsecurity=False).digest())


class _Obfuscated(Member):
    """A member whose first bytes have been masked."""

    def __init__(self, archive: Archive, key: str, mask: bytes) -> None:
        super().__init__(archive, key)
        self._mask = mask

    def read(self, count: int | None = -1, /) -> bytes:
        mask = self._mask[self.tell() :]
        data = super().read(count)
        return bytes(map(xor, data, mask)) + data[len(mask) :]
