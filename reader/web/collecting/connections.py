"""One GET, to an address that was checked. A name is resolved once, so it cannot change later."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

import urllib3
from urllib3.exceptions import ConnectTimeoutError
from urllib3.util import parse_url

from reader.limits import CONNECT_SECONDS, SILENCE_SECONDS
from reader.web.collecting.destinations import Server, may_connect
from reader.web.collecting.stops import Stop, Unavailable

_TIMEOUT = urllib3.Timeout(connect=CONNECT_SECONDS, read=SILENCE_SECONDS)


class Connections:
    def __init__(self, named: Server | None) -> None:
        self._named = named
        self._addresses: dict[str, list[str]] = {}
        self._pools = urllib3.PoolManager(num_pools=4, timeout=_TIMEOUT, retries=False)

    @contextmanager
    def get(self, url: str, headers: dict[str, str]) -> Iterator[urllib3.BaseHTTPResponse]:
        """The body is not yet read, and a redirect is not followed."""
        response = self._send(url, headers)
        try:
            yield response
        finally:
            response.close()  # a connection whose body was read is back in its pool already
            response.release_conn()

    def require_allowed(self, url: str) -> None:
        server = Server.of(url)
        if not all(may_connect(server, each, self._named) for each in self._resolved(server)):
            advice = "" if self._named else "; name it with --url"
            raise Unavailable(f"{url}: a private address that is not the site you named{advice}")

    def close(self) -> None:
        self._pools.clear()

    def _send(self, url: str, headers: dict[str, str]) -> urllib3.BaseHTTPResponse:
        self.require_allowed(url)
        server = Server.of(url)
        addresses, name = self._resolved(server), server.host.strip("[]")
        tls = {"server_hostname": name, "assert_hostname": name} if server.scheme == "https" else {}
        untried = len(addresses)
        while True:
            pool = self._pools.connection_from_host(addresses[0], server.port, server.scheme, tls)
            try:
                return pool.urlopen(
                    "GET",
                    parse_url(url).request_uri,
                    headers=headers | {"Host": server.authority},
                    redirect=False,
                    assert_same_host=False,
                    preload_content=False,
                )
            except ConnectTimeoutError:  # which a refusal is too
                addresses.append(addresses.pop(0))
                if not (untried := untried - 1):
                    raise

    def _resolved(self, server: Server) -> list[str]:
        if server.host not in self._addresses:
            try:
                found = socket.getaddrinfo(server.host.strip("[]"), None, type=socket.SOCK_STREAM)
            except (OSError, ValueError) as error:
                raise Stop(f"{server.host}: this name cannot be looked up") from error
            self._addresses[server.host] = list(dict.fromkeys(str(each[4][0]) for each in found))
        return self._addresses[server.host]
