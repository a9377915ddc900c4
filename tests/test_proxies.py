"""The proxy variables, with a proxy on loopback in front of the stand-ins."""

import asyncio
import os
from base64 import b64encode
from contextlib import closing, suppress

import pytest
from yarl import URL

from bot import wiring
from bot.arxiv.errors import ArxivError
from bot.arxiv.turns import Priority
from bot.proxies import ProxyError, proxy_for
from tests.cli.host import byline
from tests.rig import TOKEN, eventually
from tests.standins.tls import Tls

CREDENTIALS = b"Proxy-Authorization: Basic " + b64encode(b"ada:hush/hush")


class Proxy:
    """Passes plain HTTP on to a port of loopback, and opens tunnels to one unless it refuses."""

    def __init__(self):
        self.received = b""
        self.refuses_tunnels = False

    async def serve(self, reader, writer):
        with closing(writer):
            head = await reader.readuntil(b"\r\n\r\n")
            self.received += head
            method, target, _ = head.decode().split(" ", 2)
            if method == "CONNECT" and not self.refuses_tunnels:
                writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                target, head = f"//{target}", b""
            elif method == "CONNECT":
                writer.write(b"HTTP/1.1 407 Denied\r\nContent-Length: 0\r\n\r\n")
                return
            answers, onward = await asyncio.open_connection("127.0.0.1", URL(target).port)
            onward.write(head)
            await asyncio.gather(
                self._pass(reader, onward, record=True), self._pass(answers, writer)
            )

    async def _pass(self, reader, writer, record=False):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if record:
                    self.received += data
                writer.write(data)


@pytest.fixture(autouse=True)
def env(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch.setenv


@pytest.fixture
async def proxy():
    proxy = Proxy()
    with closing(await asyncio.start_server(proxy.serve, "127.0.0.1", 0)) as server:
        proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        proxy.url = f"http://ada:hush%2Fhush@{proxy.address}"
        yield proxy


@pytest.mark.parametrize(
    ("variables", "url", "expected"),
    [
        ({}, "https://a.test", None),
        ({"HTTPS_PROXY": "http://p.test:1"}, "https://a.test", "http://p.test:1"),
        ({"HTTPS_PROXY": "http://p.test:1"}, "wss://a.test", "http://p.test:1"),
        ({"HTTPS_PROXY": "http://p.test:1"}, "http://a.test", None),
        ({"http_proxy": "p.test:1"}, "ws://a.test", "http://p.test:1"),
        ({"ALL_PROXY": "http://p.test:1"}, "https://a.test", "http://p.test:1"),
        (
            {"ALL_PROXY": "socks5://q.test", "https_proxy": "p.test:1"},
            "https://a.test",
            "http://p.test:1",
        ),
        ({"HTTPS_PROXY": "p.test:1", "NO_PROXY": "b.test, .a.test"}, "wss://gateway.a.test", None),
        ({"HTTPS_PROXY": "p.test:1", "NO_PROXY": "a.test"}, "https://nota.test", "http://p.test:1"),
        ({"HTTPS_PROXY": "p.test:1", "NO_PROXY": "*.a.test"}, "https://www.a.test", None),
        ({"HTTPS_PROXY": "p.test:1", "no_proxy": "*"}, "https://a.test", None),
    ],
)
def test_which_proxy_serves_an_address(env, variables, url, expected):
    for name, value in variables.items():
        env(name, value)
    assert proxy_for(URL(url)) == (expected and URL(expected))


@pytest.mark.parametrize(
    "value",
    [
        "socks5://ada:hush@p.test",
        "http://ada:1/hush@p.test",
        "ada:1#hush@p.test",
        "http://p.test:hush",
    ],
)
def test_an_unusable_proxy_is_named_without_its_password(env, value):
    env("HTTPS_PROXY", value)
    with pytest.raises(ProxyError, match=r"^HTTPS_PROXY is ignored") as caught:
        proxy_for(URL("https://a.test"))
    assert "hush" not in str(caught.value)


async def test_arxiv_and_discords_rest_gateway_and_attachments_go_through_it(rig, proxy, env):
    env("HTTP_PROXY", proxy.url)
    async with rig.running():
        await rig.discord.slash("watchlist import", admin=True, file=("lab.txt", b"Ada Brandt"))
        await rig.polls(1)
    for path in (b"/oai?", b"/users/@me", b"/gateway?", b"/callback", b"/attachments/"):
        assert path in proxy.received.replace(b"/?", b"?")
    assert proxy.received.count(CREDENTIALS) == proxy.received.count(b" HTTP/1.1\r\n")


async def test_tls_goes_through_a_tunnel_and_its_certificate_is_checked(rig, proxy, env):
    env("HTTPS_PROXY", proxy.url)
    with Tls(rig.folder / "root.pem") as tls:
        secured = [
            await tls.front(url)
            for url in (rig.arxiv.oai_url, rig.discord.api_url, rig.discord.gateway_url)
        ]
        rig.options["arxiv_oai_url"], rig.options["discord_api_url"], rig.discord.gateway_url = (
            secured
        )
        async with wiring.open_core(rig.settings) as core:
            with pytest.raises(ArxivError, match="certificate cannot be verified"):
                await core.arxiv.oai.raw_record("2401.00001")
        env("SSL_CERT_FILE", str(tls.certificate))
        async with rig.running():
            await rig.discord.slash("track", author="Ada Brandt", admin=True)
            await rig.polls(1)
            new = rig.announce("Ada Brandt")
            await eventually(lambda: rig.posted() == [new])
    for url in secured:
        assert f"CONNECT 127.0.0.1:{URL(url).port} ".encode() in proxy.received
    assert TOKEN.encode() not in proxy.received


async def test_a_refused_tunnel_is_blamed_on_the_proxy(rig, proxy, env):
    env("HTTPS_PROXY", proxy.url)
    proxy.refuses_tunnels = True
    rig.options["arxiv_api_url"] = rig.arxiv.api_url.replace("http:", "https:")
    async with wiring.open_core(rig.settings) as core:
        with pytest.raises(ArxivError, match="proxy refused with status 407") as caught:
            await core.arxiv.search.by_ids(["2401.00001"], Priority.POLL)
    assert proxy.received.startswith(b"CONNECT 127.0.0.1:")
    assert CREDENTIALS in proxy.received
    assert "hush" not in repr(caught.value.__cause__)


async def test_the_doctor_names_the_proxy_without_its_password_and_obeys_no_proxy(rig, proxy):
    arxiv = URL(rig.arxiv.oai_url)
    result = await byline(
        rig, "doctor", HTTP_PROXY=proxy.url, NO_PROXY=f"{arxiv.host}:{arxiv.port}"
    )
    assert result.status == 0
    assert f"Proxy: http://{proxy.address} is used" in result.out
    assert "hush" not in result.out + result.err
    assert b"/users/@me" in proxy.received
    assert b"/oai" not in proxy.received
