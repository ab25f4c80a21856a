"""Polite fetching: pauses, robots.txt, Retry-After, redirects and the cap on bytes."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

import urllib3
from protego import Protego
from urllib3.exceptions import HTTPError, InvalidHeader, SSLError
from urllib3.exceptions import TimeoutError as Timeout

from reader.limits import DOWNLOAD_SECONDS, REDIRECTS, ROBOTS_BYTES, TRIES, WAIT_SECONDS
from reader.web.addresses import resolve
from reader.web.collecting.connections import Connections
from reader.web.collecting.destinations import Server
from reader.web.collecting.stops import Cap, Stop, Unavailable

AGENT = "Inkleaf"
MB = 1024 * 1024

_HEADERS = {"User-Agent": AGENT, "Accept": "*/*", "Accept-Encoding": "gzip, deflate"}
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
_LOGIN = (401, 402, 403)


class Response(NamedTuple):
    url: str
    status: int
    headers: urllib3.HTTPHeaderDict
    body: bytes


class Request(NamedTuple):
    url: str
    most_bytes: int
    referrer: str = ""
    check: Callable[[str], None] = lambda url: None
    """Raises if the URL, or one that it redirects to, is not wanted."""


class Client:
    def __init__(
        self, named: Server | None, pause: float, most_bytes: int, say: Callable[[str], None]
    ) -> None:
        self._connections = Connections(named)
        self._pause = pause
        self._most_bytes = most_bytes
        self._say = say
        self._bytes = 0
        self._robots: dict[Server, Protego | Stop] = {}
        self._last_request: dict[str, float] = {}
        self._delays: dict[str, float] = {}

    def get(self, request: Request) -> Response:
        def check(url: str) -> None:
            request.check(url)
            if not self._robots_of(Server.of(url)).can_fetch(url, AGENT):
                raise Unavailable(f"{url}: the site's robots.txt does not allow fetching this")

        response = self._follow(request._replace(check=check))
        url, status = response.url, response.status
        if status in _LOGIN:
            raise Stop(f"{url}: the site wants a login, or refuses this program (HTTP {status})")
        if status != 200:
            kind = Unavailable if status in (404, 410) else Stop
            raise kind(f"{url}: the site answered HTTP {status}")
        return response

    def close(self) -> None:
        self._connections.close()

    def _robots_of(self, server: Server) -> Protego:
        """As RFC 9309 has it: a missing file allows everything, and a failing one nothing."""
        if server not in self._robots:
            try:
                self._robots[server] = self._read_robots(server)
            except Stop as stop:  # so that each picture from a dead host does not wait again
                self._robots[server] = stop
        if isinstance(robots := self._robots[server], Stop):
            raise robots
        return robots

    def _read_robots(self, server: Server) -> Protego:
        url = f"{server.scheme}://{server.authority}/robots.txt"
        response = self._follow(Request(url, ROBOTS_BYTES))
        if response.status >= 500 or response.status == 429:
            raise Stop(f"{url}: the site answered HTTP {response.status}, so nothing is allowed")
        robots = Protego.parse(response.body.decode("utf-8-sig", "replace"))
        if (delay := robots.crawl_delay(AGENT) or 0) > WAIT_SECONDS:
            raise Stop(f"{url}: the site asks for {delay:g} s between requests")
        self._delays[server.authority] = delay
        return robots

    def _follow(self, request: Request) -> Response:
        url = request.url
        for _ in range(REDIRECTS + 1):
            request.check(url)
            response = self._with_retries(request._replace(url=url))
            if response.status // 100 != 3 or "location" not in response.headers:
                return response
            location = quote(response.headers["location"].encode("latin-1"), bytes(range(33, 127)))
            if not (target := resolve(location, url)):
                raise Unavailable(f"{url}: it redirects to something that is not a web page")
            url = target
        raise Stop(f"{request.url}: it redirects in a loop")

    def _with_retries(self, request: Request) -> Response:
        for attempt in range(1, TRIES + 1):
            wait, is_last = self._pause * 2**attempt, attempt == TRIES
            try:
                response = self._once(request)
            except (HTTPError, OSError) as error:
                if is_last or isinstance(error, SSLError):
                    raise Stop(f"{request.url}: {_cause(error)}") from error
            else:
                if is_last or response.status not in _WORTH_RETRYING:
                    break
                wait = max(wait, self._asked_wait(response))
            time.sleep(wait)
        return response

    def _asked_wait(self, response: Response) -> float:
        seconds = 0.0
        with suppress(InvalidHeader, ValueError, OverflowError):
            seconds = urllib3.Retry().parse_retry_after(response.headers.get("retry-after", "0"))
        if seconds > WAIT_SECONDS:
            raise Stop(f"{response.url}: the site asks to wait {seconds / 60:.0f} minutes")
        if seconds:
            self._say(f"waiting {seconds:.0f} s, as the site asks")
        return seconds

    def _once(self, request: Request) -> Response:
        url, authority = request.url, Server.of(request.url).authority
        self._connections.require_allowed(url)
        if (last := self._last_request.get(authority)) is not None:
            pause = max(self._pause, self._delays.get(authority, 0))
            time.sleep(max(last + pause - time.monotonic(), 0))
        referrer = {"Referer": request.referrer} if request.referrer else {}
        try:
            with self._connections.get(url, _HEADERS | referrer) as response:
                body = self._read(response, request) if response.status == 200 else b""
                return Response(url, response.status, response.headers, body)
        finally:
            self._last_request[authority] = time.monotonic()

    def _read(self, response: urllib3.BaseHTTPResponse, request: Request) -> bytes:
        """Bytes are counted after decompression."""
        body, deadline = bytearray(), time.monotonic() + DOWNLOAD_SECONDS
        while chunk := response.read1(64 * 1024, decode_content=True):
            body += chunk
            self._bytes += len(chunk)
            if self._bytes > self._most_bytes:
                raise Cap(f"the cap of {self._most_bytes / MB:g} MB was reached (--max-mb)")
            if len(body) > request.most_bytes:
                raise Unavailable(f"{request.url}: this is over {request.most_bytes // MB} MB")
            if time.monotonic() > deadline:
                raise Stop(f"{request.url}: this took over {DOWNLOAD_SECONDS} s to arrive")
        return bytes(body)


def _cause(error: Exception) -> str:
    if isinstance(error, SSLError):
        return f"no secure connection: {error}"
    if reason := getattr(error.__cause__, "strerror", None):
        return f"cannot be fetched: {reason}"
    return "the site does not answer" if isinstance(error, Timeout) else "the answer was broken"
