"""Where pages and pictures come from: the site, or the folder of a saved page."""

import hashlib
import io
import os
from email.message import Message
from pathlib import Path
from urllib.parse import quote, urlsplit, urlunsplit

from urllib3.util import parse_url

from reader.errors import ReaderError
from reader.limits import FETCHED_PAGE_BYTES, FETCHED_PICTURE_BYTES
from reader.source.encoding import codec_for
from reader.source.resources import Folder, is_data_url, open_data_url, path_of
from reader.source.section import Origin, Section
from reader.stats import Stats
from reader.web.addresses import resolve
from reader.web.collecting.client import Client, Request
from reader.web.collecting.destinations import Server
from reader.web.collecting.page import Page
from reader.web.collecting.stops import OffSite, Stop, Unavailable
from reader.web.saved import read_html

_MARKUP = ("text/html", "application/xhtml+xml")
_SAVED_PAGES = ("", ".htm", ".html", ".mht", ".mhtml", ".php", ".shtml", ".xhtml")


def without_login(url: str) -> str:
    """A password in a URL is never sent, shown or written into the book."""
    parts = urlsplit(url)
    return urlunsplit(parts._replace(netloc=parts.netloc.rpartition("@")[2], fragment=""))


def _referrer(page: str, picture: str) -> str:
    """A page's URL may be a private link, so another server learns only the site's name."""
    own = Server.of(page)
    return parse_url(page).url if Server.of(picture) == own else f"{own.scheme}://{own.authority}/"


class SavedFolder:
    """Its files have URLs on a host that cannot exist, so `..` and `/` never lead out of it."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._path = file.absolute().parent.resolve()
        self._files = Folder(self._path, within=self._path)
        self._root = f"http://{hashlib.sha256(bytes(self._path)).hexdigest()[:16]}.invalid/"
        self.start = self._root + quote(os.fsencode(file.name))

    def holds(self, url: str) -> bool:
        return url.startswith(self._root)

    def name(self, url: str) -> str:
        return path_of(url.removeprefix(self._root))

    def html(self, url: str, encoding: str | None) -> str:
        if url == self.start:
            return read_html(self.file, encoding)
        name = self.name(url)
        name += "index.html" if name[-1:] in ("", "/") else ""
        if Path(name).suffix.lower() not in _SAVED_PAGES or self.read(name, 0) is None:
            raise Unavailable(f"{name}: no such page is saved here; to fetch it, give --url")
        try:
            return read_html(self._path / name, encoding)
        except ReaderError as error:
            raise Unavailable(str(error)) from error

    def read(self, name: str, most: int) -> bytes | None:
        if (stream := self._files.open(name)) is None:
            return None
        with stream:
            return stream.read(most)


class Site:
    """The first page that is fetched fixes the host. Only a saved page can lead to a saved file."""

    def __init__(self, client: Client, folder: SavedFolder | None, encoding: str | None) -> None:
        self._client = client
        self._folder = folder
        self._encoding = encoding
        self._site: str | None = None

    def first_page(self, url: str) -> Page:
        """A saved one is read as if it were at `url`."""
        if not self._folder:
            return self.page(url)
        page = self._saved(self._folder, self._folder.start, url)
        self._site = None if self._folder.holds(url) else Server.of(url).site
        return page

    def page(self, url: str, referrer: Page | None = None) -> Page:
        if self._folder and self._folder.holds(url):
            if referrer and not referrer.saved_as:
                raise OffSite("a fetched page links to a saved file")
            return self._saved(self._folder, url, url)
        response = self._client.get(Request(url, FETCHED_PAGE_BYTES, check=self._require_on_site))
        header = Message()
        header["content-type"] = response.headers.get("content-type", "text/html")
        if header.get_content_type() not in _MARKUP:
            raise Unavailable(f"{url}: this is {header.get_content_type()}, not a web page")
        self._site = Server.of(response.url).site
        codec = codec_for(self._encoding or header.get_content_charset(""))
        section = Section(Origin(url, Stats(), codec), io.BytesIO(response.body))
        return Page(without_login(response.url), "".join(section.read(0)), asked=without_login(url))

    def picture(self, reference: str, page: Page) -> bytes:
        """It may be on any public host."""
        if is_data_url(reference):
            stream = open_data_url(reference)
            return stream.read() if stream else b""
        if self._folder and page.saved_as:
            beside = resolve(reference, page.saved_as) or ""
            name = self._folder.name(beside) if self._folder.holds(beside) else ""
            if data := self._folder.read(name, FETCHED_PICTURE_BYTES):
                return data
        url = resolve(reference, page.base)
        if not url or (self._folder and self._folder.holds(url)):
            raise Unavailable(f"{reference}: no such picture is within reach")
        referrer = "" if page.saved_as else _referrer(page.url, url)
        return self._client.get(Request(url, FETCHED_PICTURE_BYTES, referrer)).body

    def _saved(self, folder: SavedFolder, saved_as: str, url: str) -> Page:
        return Page(url, folder.html(saved_as, self._encoding), saved_as=saved_as)

    def _require_on_site(self, url: str) -> None:
        if self._site not in (None, Server.of(url).site):
            if "login" in url.lower() or "signin" in url.lower():
                raise Stop(f"{url}: the site wants a login")
            raise OffSite(f"{url}: this is on another site")
