"""Judge pairs of names: two tab-separated names a line in, one verdict a line out."""

import sys

from bot.rules import names


def main() -> None:
    # Bytes, so that the result does not depend on the locale.
    for line in sys.stdin.buffer:
        first, _, rest = line.decode(errors="replace").partition("\t")
        print(names.compare(first, rest.partition("\t")[0]).value)


if __name__ == "__main__":
    main()
