"""Calling functions in a child process, so that the memory of numpy and matplotlib is given back.

The bot writes a pickled call to the child's input, and reads the pickled result from its output.
The child ends when its input does, so it never outlives the bot.
"""

import asyncio
import os
import pickle
import pkgutil
import struct
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from typing import Any

from bot.errors import BylineError, OperatorError

CALL_SECONDS = 600  # far beyond any honest call, even on a busy machine
NICENESS = 10  # polls and posts get the processor first

# numpy would otherwise start a thread on every core.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
_SIZE = struct.Struct("!Q")  # precedes each result


class Child:
    """A process that starts on demand, serves one call at a time, and ends when it is idle."""

    def __init__(self, idle_seconds: float) -> None:
        self._idle_seconds = idle_seconds
        self._process: Process | None = None
        self._idling: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()

    async def call(self, function: str, *arguments: object) -> Any:
        """The result of the function, which is named as in "bot.formats.chart:draw"."""
        async with self._lock:
            self._stop_idling()
            try:
                async with asyncio.timeout(CALL_SECONDS):
                    result = await self._exchange(pickle.dumps((function, arguments)))
            except TimeoutError as error:
                await self._end()
                raise OperatorError(
                    f"The child process for {function} gave no answer in {CALL_SECONDS} s."
                ) from error
            except (EOFError, OSError) as error:
                await self._end()
                raise OperatorError(
                    f"The child process for {function} ended without an answer. "
                    "If the log shows no cause, the machine may be short of memory.",
                ) from error
            except BaseException:
                await self._end()  # or the next call would read this one's result
                raise
            self._idling = asyncio.create_task(self._end_when_idle())
        if isinstance(result, BylineError):
            raise result
        return result

    async def aclose(self) -> None:
        self._stop_idling()
        await self._end()

    async def _exchange(self, call: bytes) -> Any:
        if not self._process or self._process.returncode is not None:
            self._process = await _start()
        calls, results = self._process.stdin, self._process.stdout
        assert calls is not None
        assert results is not None
        calls.write(call)
        await calls.drain()
        (size,) = _SIZE.unpack(await results.readexactly(_SIZE.size))
        return pickle.loads(await results.readexactly(size))

    def _stop_idling(self) -> None:
        if self._idling:
            self._idling.cancel()

    async def _end_when_idle(self) -> None:
        await asyncio.sleep(self._idle_seconds)
        async with self._lock:
            await self._end()

    async def _end(self) -> None:
        if process := self._process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
            self._process = None


async def call_once(function: str, *arguments: object) -> Any:
    """The result of one call, in a process of its own."""
    child = Child(idle_seconds=0)
    try:
        return await child.call(function, *arguments)
    finally:
        await child.aclose()


async def _start() -> Process:
    # Without -P, a file or folder named "bot" in the working folder would be imported instead.
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=PIPE,
        stdout=PIPE,
        env=os.environ | _ONE_THREAD,
        start_new_session=True,  # Ctrl-C is for the bot, which then ends the child
    )


def _serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    while True:
        try:
            function, arguments = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            result = pickle.dumps(pkgutil.resolve_name(function)(*arguments))
        except BylineError as error:
            result = pickle.dumps(error)
        sys.stdout.buffer.write(_SIZE.pack(len(result)) + result)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
