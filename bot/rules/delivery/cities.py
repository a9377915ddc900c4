"""The world's large cities and their time zones.

The table is cut from GeoNames (https://www.geonames.org, CC BY 4.0) by `benchmarks/cut_cities.py`.
"""

import gzip
from importlib import resources
from typing import NamedTuple

from anyascii import anyascii

from bot.caches import cached_until_idle

TABLE = "cities.tsv.gz"


class City(NamedTuple):
    name: str
    country: str  # its two-letter code
    zone: str
    keys: list[str]  # that of its name, and then those of its other spellings


def key(name: str) -> str:
    """The name's letters, so that "Xi'an" is "Xian" and "St. Louis" is "St Louis"."""
    return "".join(filter(str.isalnum, anyascii(name).lower()))


def named(typed: str) -> list[City]:
    """The cities of this name, the most populous first, and then those also spelled so."""
    wanted = key(typed)
    found = [city for city in _cities() if wanted in city.keys]
    return sorted(found, key=lambda city: city.keys[0] != wanted)


def starting_with(typed: str) -> list[City]:
    """The cities whose name starts so, the most populous first."""
    wanted = key(typed)
    return [city for city in _cities() if city.keys[0].startswith(wanted)] if wanted else []


@cached_until_idle(maxsize=1)
def _cities() -> list[City]:
    table = gzip.decompress(resources.files(__package__).joinpath(TABLE).read_bytes())
    rows = (line.split("\t") for line in table.decode().splitlines())
    return [City(name, country, zone, keys) for name, country, zone, *keys in rows]
