"""Drawing charts in a child process, so that matplotlib's 60 MB never stay in the bot."""

import asyncio
import pickle
import sys
from subprocess import PIPE

from bot.formats import chart


async def draw(counts: chart.Counts) -> bytes:
    """The PNG that `chart.draw` makes of these counts."""
    # Without -P, a file or folder named "bot" in the working folder would be imported instead.
    command = (sys.executable, "-P", "-m", __name__)
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    try:
        picture, _ = await child.communicate(pickle.dumps(counts))
    finally:
        if child.returncode is None:  # the bot is stopping
            child.kill()
            await child.wait()
    if child.returncode:
        raise RuntimeError(f"drawing ended with status {child.returncode}")
    return picture


if __name__ == "__main__":
    sys.stdout.buffer.write(chart.draw(pickle.load(sys.stdin.buffer)))
