"""The optional /healthz endpoint, for a monitor."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.errors import OperatorError
from bot.services.diagnostics.status import Monitor


@asynccontextmanager
async def serving(
    monitor: Monitor,
    host: str,
    port: int | None,
    connected: Callable[[], bool],
) -> AsyncIterator[None]:
    """Serve each check by name, with status 200 while all of them hold, and otherwise 503."""
    if port is None:
        yield
        return
    from aiohttp import web

    async def answer(_: web.Request) -> web.Response:
        checks = {"discord": connected(), **await monitor.checks()}
        status = 200 if all(checks.values()) else 503
        return web.json_response(checks, status=status)

    app = web.Application()
    app.router.add_get("/healthz", answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise OperatorError(
                f"Cannot listen on {host}:{port} ({error.strerror}). Change BYLINE_HEALTH_PORT.",
            ) from None
        yield
    finally:
        await runner.cleanup()
