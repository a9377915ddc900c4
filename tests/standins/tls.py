"""TLS in front of any stand-in, with a certificate that nobody trusts unless told to."""

import asyncio
import ssl
import subprocess
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

from yarl import URL


class Tls(ExitStack):
    def __init__(self, file: Path) -> None:
        super().__init__()
        self.certificate = _self_signed(file)
        self._context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._context.load_cert_chain(self.certificate)

    def present(self, other: "Tls") -> None:
        """Use the other's certificate from now on."""
        self._context.load_cert_chain(other.certificate)

    async def front(self, address: str) -> str:
        """An https or wss address that leads to this http or ws one."""
        url = URL(address)
        serve = partial(_relay, url.port)
        server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=self._context)
        self.callback(server.close)
        return str(url.with_scheme(f"{url.scheme}s").with_port(server.sockets[0].getsockname()[1]))


def _self_signed(file: Path) -> Path:
    """Write a certificate for loopback, with its key."""
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    subject = f"-subj /CN={file.stem} -addext subjectAltName=IP:127.0.0.1"
    command = [*request.split(), *subject.split(), "-keyout", file, "-out", file]
    subprocess.run(command, check=True, capture_output=True)
    return file


async def _relay(port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    answers, onward = await asyncio.open_connection("127.0.0.1", port)
    await asyncio.gather(_copy(reader, onward), _copy(answers, writer))


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
