"""`byline` on a host with further environment variables."""

import asyncio

from tests.rig import BYLINE, Result


async def byline(rig, *arguments, **variables):
    assignments = [f"{name}={value}" for name, value in variables.items()]
    pipe = asyncio.subprocess.PIPE
    process = await rig.spawn(
        *assignments, BYLINE, *arguments, command="env", stdout=pipe, stderr=pipe
    )
    out, err = await process.communicate()
    encoding = variables.get("PYTHONIOENCODING", "utf-8")
    return Result(process.returncode, out.decode(encoding), err.decode(encoding))
