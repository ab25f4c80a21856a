"""Resolving a page's links, and what two URLs say about the order of their pages."""

import re
from enum import Enum, auto
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from reader.limits import URL_CHARACTERS
from reader.markup.nodes import Comment, Element

_TELLING_NAME = 12
_WEB = ("http", "https")
_PAGE = r"page|paged|pagina|pagine|seite|strona|strana|sayfa|sida|side|oldal|trang|halaman|pg"
_PAGE_KEY = re.compile(
    rf"(?:.*[_\[.-]|cur|current)?(?:{_PAGE}|pagen|pn)_?(?:no|nr|num|number|index|\d)?\]?"
)
_OFFSET_KEY = re.compile(r"(?:limit)?start|offset|skip|first|from|st")
_CURSOR_KEY = re.compile(r"cursor|after|next|max_id|page_?token")
_PAGE_IN_PATH = re.compile(rf"[/_,-](?:{_PAGE})[/_=-]?(\d{{1,6}})(?=$|[/.])")
_SESSION_KEY = re.compile(r"s|sid|.*sess.*|utm_.*")
_INDEX = re.compile(r"(?:/(?:index|default))?(?:\.(?:[sx]?html?|php|aspx?|jsp))?/*$")
_SECOND = re.compile(r"(?:/index)?[/_,-]*(?:p|p/|p=)?0?2")
_SAVED_FROM = re.compile(r"\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_COUNT = re.compile(r"\d{1,7}")  # a longer one is a time or an id, which may run either way
_NUMBER = re.compile(r"(\d{1,18})")


class Step(Enum):
    """How a link's URL stands to the page's own."""

    SAME = auto()
    NEXT_PAGE = auto()  # a number that is named as a page's goes up by one
    ONWARD = auto()  # a later offset or cursor, an added 2, or page 2 with more parameters
    NEXT_NUMBER = auto()  # some other number goes up by one
    FAR_PAGE = auto()
    EARLIER_PAGE = auto()
    UP = auto()  # to a folder that the page is in
    ALIKE = auto()  # only numbers differ
    OTHER = auto()


def base_of(root: Element, url: str) -> str:
    """The URL that the page's links are relative to."""
    hrefs = (base.attrs["href"] for base in root.elements("base") if "href" in base.attrs)
    return resolve(next(hrefs, ""), url) or url


def stated_url(root: Element) -> str:
    """Where a saved page says that it came from, or an empty string."""
    notes = (_SAVED_FROM.match(node.text) for node in root.walk() if isinstance(node, Comment))
    tags = [element.attrs for element in root.elements("link", "meta")]
    claims = [
        *(note[1] for note in notes if note),
        *(attrs.get("href", "") for attrs in tags if attrs.get("rel") == "canonical"),
        *(attrs.get("content", "") for attrs in tags if attrs.get("property") == "og:url"),
        base_of(root, ""),
    ]
    return next(filter(is_web_url, map(str.strip, claims)), "")


def is_web_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in _WEB and bool(parts.hostname)


def resolve(href: str, base: str) -> str | None:
    """None unless it leads to a page. Only a local page can link to a local file."""
    if len(href) > URL_CHARACTERS:
        return None
    try:
        target = urljoin(base, href.strip())
        scheme = urlsplit(target).scheme
    except ValueError:
        return None
    return target if scheme in ("", *_WEB) or (scheme == "file" and base[:5] == "file:") else None


class Address:
    """A URL without its scheme, `www`, session, `index.html` or fragment."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self.host = (parts.hostname or "").removeprefix("www.")
        path = re.sub("//+", "/", unquote(parts.path, "latin-1")).lower()
        self.is_folder = not parts.query and bool(re.search(r"/(?:index\.\w+)?$|^[^.]*$", path))
        self.path = _INDEX.sub("", path)
        query = dict(parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1"))
        self.query = {
            key.lower(): value
            for key, value in query.items()
            if not (len(value) > 15 and _SESSION_KEY.fullmatch(key.lower()))
        }
        self.key = self.host, self.path, tuple(sorted(self.query.items()))
        self.page: int | None = None
        self.offset: int | None = None
        self.cursor = ""
        self._rest = self._take_numbers()

    def _take_numbers(self) -> str:
        """Note the page number, offset and cursor, and return the URL without them."""
        path, kept = self.path, []
        if found := _PAGE_IN_PATH.search(path):
            self.page = int(found[1])
            path = path[: found.start()] + path[found.end() :]
        for key, value in sorted(self.query.items()):
            if _COUNT.fullmatch(value) and _PAGE_KEY.fullmatch(key):
                self.page = int(value)
            elif _COUNT.fullmatch(value) and _OFFSET_KEY.fullmatch(key):
                self.offset = int(value)
            elif _CURSOR_KEY.fullmatch(key) and "/" not in value:  # or it is where a login returns
                self.cursor = value
            elif value:
                kept.append(f"/{key}={value}")
        return path + "".join(kept)

    def shares_site_with(self, other: "Address") -> bool:
        """Whether the hosts are the same but for a first label, as `m.` or `blog.`."""
        ours, theirs = (
            {host, parent} if "." in (parent := host.partition(".")[2]) else {host}
            for host in (self.host, other.host)
        )
        return bool(ours & theirs)

    def step_to(self, target: "Address") -> Step:
        if target.key == self.key:
            return Step.SAME
        if target._rest == self._rest:
            return self._step_in_listing(target)
        if target.is_folder and self.path.startswith(target.path + "/"):
            return Step.UP
        is_later = target.page == (self.page or 1) + 1 or (target.offset or 0) > (self.offset or 0)
        if is_later and self._parts() < target._parts():
            return Step.ONWARD
        ours, theirs = _NUMBER.split(self._rest), _NUMBER.split(target._rest)
        if ours[::2] != theirs[::2]:
            return Step.ONWARD if self._gains_a_two(target) else Step.OTHER
        rises = [int(b) - int(a) for a, b in zip(ours[1::2], theirs[1::2], strict=True) if a != b]
        return Step.NEXT_NUMBER if rises == [1] else Step.ALIKE

    def _parts(self) -> set[object]:
        """Its path, and each parameter but the page number and the offset."""
        return {self.path} | {
            (key, value)
            for key, value in self.query.items()
            if not (_PAGE_KEY.fullmatch(key) or _OFFSET_KEY.fullmatch(key))
        }

    def _gains_a_two(self, target: "Address") -> bool:
        name = self._rest[self._rest.rfind("/") :]
        if len(name) > _TELLING_NAME and name in target._rest:  # it may be in several folders
            return bool(_SECOND.fullmatch(target._rest.rpartition(name)[2]))
        added = target._rest[len(self._rest) :]
        return target._rest.startswith(self._rest) and bool(_SECOND.fullmatch(added))

    def _step_in_listing(self, target: "Address") -> Step:
        if target.page != self.page:
            rise = (1 if target.page is None else target.page) - (
                1 if self.page is None else self.page
            )
            if rise == 0:  # some sites count from 0, so `page=1` may follow the bare URL
                return Step.ALIKE if self.page is None else Step.EARLIER_PAGE
            return Step.EARLIER_PAGE if rise < 0 else Step.FAR_PAGE if rise > 1 else Step.NEXT_PAGE
        if target.cursor not in ("", self.cursor):
            return Step.ONWARD
        rise = (target.offset or 0) - (self.offset or 0)
        return Step.EARLIER_PAGE if rise < 0 else Step.ONWARD if rise else Step.ALIKE
