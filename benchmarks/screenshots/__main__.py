import argparse
import asyncio
import io
from pathlib import Path

from PIL import Image

from benchmarks.screenshots import drawing, scenes, webpage


async def _pictures() -> dict[str, bytes]:
    messages = await scenes.capture()
    async with drawing.open_easel() as easel:
        pictures = {name: await easel.draw([message]) for name, message in messages.items()}
    return pictures | {"webpage": await webpage.picture()}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.screenshots", description="Remake the README's pictures."
    )
    parser.add_argument("folder", type=Path, nargs="?", default=Path("docs/images"))
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in asyncio.run(_pictures()).items():
        path = folder / f"{name}.png"
        Image.open(io.BytesIO(picture)).convert("RGB").quantize(
            256, Image.Quantize.MAXCOVERAGE
        ).save(path, optimize=True)
        print(f"{path}: {path.stat().st_size >> 10} KiB")


if __name__ == "__main__":
    main()
