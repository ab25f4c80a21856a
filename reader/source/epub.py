"""EPUB 2 and 3.

Users' stored positions hold section numbers, so this rule is permanent: section 0 is for the
cover, even when it is left empty, and section `n` is the `n`th `itemref` of the spine, even when
that cannot be read.
"""

import posixpath
import unicodedata
from typing import BinaryIO
from urllib.parse import quote, unquote

from reader import limits
from reader.source.archive import Archive, Member
from reader.source.epub_package import Element, Package, elements, is_markup, is_picture
from reader.source.epub_resources import OBFUSCATED_BYTES, EpubResources
from reader.source.formats import WHAT_WE_READ
from reader.source.publication import Publication, picture_page
from reader.source.section import Damaged, Origin, Section

_CONTAINER = "META-INF/container.xml"
_RIGHTS = ("rights.xml", "META-INF/rights.xml")
_OTHER_ARCHIVES = {  # by a member that each must have
    "word/document.xml": "a DOCX document",
    "xl/workbook.xml": "an XLSX workbook",
    "ppt/presentation.xml": "a PPTX presentation",
    "META-INF/manifest.xml": "an ODT or other OpenDocument file",
}
_LARGEST_SVG_COVER = 256 * 1024
_FRONT_ITEMS, _FRONT_BYTES = 3, 8192  # how far into the spine a cover is looked for


def read_epub(origin: Origin, file: BinaryIO) -> Publication:
    return _Epub(origin, Archive(origin, file)).publication()


def _is_font(key: str) -> bool:
    return key.lower().endswith((".ttf", ".otf", ".ttc"))


class _Epub:
    def __init__(self, origin: Origin, archive: Archive) -> None:
        self._origin = origin
        self._archive = archive
        # People zip the book's folder rather than what is in it.
        containers = (name for name in archive if name.lower().endswith(_CONTAINER.lower()))
        self._root = min(containers, key=len, default=_CONTAINER)[: -len(_CONTAINER)]
        self._key = self._find_package()
        self._package = Package(self._xml(self._key))

    def publication(self) -> Publication:
        package, spine = self._package, self._package.spine()
        if not spine:
            raise self._origin.error("this EPUB lists no chapters")
        if len(spine) > limits.SPINE_ITEMS:
            raise self._origin.error(f"an EPUB may have at most {limits.SPINE_ITEMS} chapters")
        chapters = [self._section(item) for item in spine]
        algorithms = self._algorithms()
        self._refuse_drm(chapters, algorithms)
        return Publication(
            [self._cover(chapters), *chapters],
            EpubResources(self._archive, algorithms, package.identifiers()),
            package.title(),
            package.author(),
            package.language(),
            package.right_to_left(),
            navigation=tuple(map(self._section, package.navigation())),
            cover=self._member(package.cover()),
            link_bases=(self._key, self._root),
            fonts=tuple((key, self._archive.size(key)) for key in self._archive if _is_font(key)),
        )

    def _find_package(self) -> str:
        archive = self._archive
        container = elements(self._xml(self._root + _CONTAINER))
        named = [archive.resolve(each.get("full-path"), self._root) for each in container]
        present = (name for name in archive if name.lower().endswith(".opf"))
        if key := next(filter(None, named), None) or min(present, key=len, default=None):
            return key
        if archive.find(self._root + _CONTAINER):
            raise self._origin.error("this EPUB has no package document")
        kinds = (kind for name, kind in _OTHER_ARCHIVES.items() if archive.find(name))
        raise self._origin.error(f"this is {next(kinds, 'a ZIP archive')}; {WHAT_WE_READ}")

    def _xml(self, path: str) -> str:
        """One of the files that describe the book. Empty if there is none."""
        if (key := self._archive.find(path)) is None:
            return ""
        if self._archive.needs_password(key):
            raise self._origin.error("this EPUB is locked with a password")
        if self._archive.size(key) > limits.PACKAGE_BYTES:
            raise self._origin.error(f"{key!r} in it is over {limits.PACKAGE_BYTES >> 20} MB")
        section = Section(Origin(self._origin.name, self._origin.stats), Member(self._archive, key))
        text = "".join(section.read(0))
        if section.damage:
            raise self._origin.error(f"{key!r} in it {section.damage}")
        return text

    def _member(self, item: Element | None) -> str | None:
        return self._archive.resolve(item.get("href"), self._key) if item else None

    def _section(self, item: Element | None) -> Section:
        if item is None or (key := self._member(item)) is None:
            return self._unreadable("", "is missing")
        if is_picture(item):
            return self._picture(key, "Picture")
        if self._archive.size(key) > limits.CHAPTER_BYTES:
            return self._unreadable(key, f"is over {limits.CHAPTER_BYTES >> 20} MB")
        member, kind = Member(self._archive, key), item.get("media-type")
        if is_markup(item):
            return Section(self._origin, member, key, "html" if kind == "text/html" else "xhtml")
        if kind == "text/plain":
            return Section(self._origin, member, key, "text")
        return self._unreadable(key, "is in a format that Inkleaf does not read")

    def _unreadable(self, key: str, damage: str) -> Section:
        section = Section.of_markup(self._origin, "", key)
        section.damage = damage
        return section

    def _picture(self, key: str, alt: str) -> Section:
        page = picture_page(quote(posixpath.basename(key)), alt, enlarge=True)
        return Section.of_markup(self._origin, page, key)

    def _cover(self, chapters: list[Section]) -> Section:
        """The cover as a page, if the spine does not show it."""
        key = self._member(self._package.cover())
        spine = [chapter.key for chapter in chapters]
        named = [page for page in map(self._member, self._package.cover_pages()) if page in spine]
        pages = filter(None, spine[:_FRONT_ITEMS] + named[:1])
        if not key or key in spine or self._is_slow(key) or any(self._shows(p, key) for p in pages):
            return Section.of_markup(self._origin, "")
        return self._picture(key, "Cover")

    def _is_slow(self, cover: str) -> bool:
        """A painting embedded in an SVG would double the time that the book takes to open."""
        return cover.lower().endswith(".svg") and self._archive.size(cover) > _LARGEST_SVG_COVER

    def _shows(self, page: str, picture: str) -> bool:
        try:
            head = Member(self._archive, page).read(_FRONT_BYTES)
        except Damaged:
            return False
        text = unicodedata.normalize("NFC", unquote(head.decode(errors="replace"))).lower()
        name = posixpath.basename(picture).lower()
        return any(before + name in text for before in "/\"'(")

    def _algorithms(self) -> dict[str, str]:
        """How each enciphered member was enciphered."""
        algorithms, algorithm = {}, ""
        for element in elements(self._xml(f"{self._root}META-INF/encryption.xml")):
            if element.name == "encrypteddata":
                algorithm = ""
            elif element.name == "encryptionmethod":  # a second one is for the key
                algorithm = algorithm or element.get("algorithm")
            elif element.name == "cipherreference" and (
                key := self._archive.resolve(element.get("uri"), self._root)
            ):
                algorithms[key] = algorithm
        return algorithms

    def _refuse_drm(self, chapters: list[Section], algorithms: dict[str, str]) -> None:
        locked = {key for key, algorithm in algorithms.items() if algorithm not in OBFUSCATED_BYTES}
        if any(chapter.key in locked for chapter in chapters) or self._is_scrambled(chapters):
            raise self._origin.error("this EPUB is protected by DRM, so Inkleaf cannot read it")

    def _is_scrambled(self, chapters: list[Section]) -> bool:
        """Kobo's DRM lists nothing. A rights file alone is no sign: free books may have one."""
        if not any(self._archive.find(self._root + name) for name in _RIGHTS):
            return False
        longest = max(chapters, key=lambda chapter: chapter.size)
        head = next(longest.read(0), "<")
        return longest.syntax != "text" and not head.lstrip().startswith("<")
