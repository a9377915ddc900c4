"""Settings, read from the environment and from `.env` in the working folder."""

import logging
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, DotEnvSettingsSource, NoDecode, SettingsConfigDict

from bot.errors import OperatorError

log = logging.getLogger(__name__)

PREFIX = "BYLINE_"
NETWORK_VARIABLES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE")
ARXIV_MINIMUM_DELAY = 3.0  # https://info.arxiv.org/help/api/tou.html

SCHOLAR_DELAY_WITH_KEY = 1.0  # what a key allows: https://www.semanticscholar.org/product/api
SCHOLAR_DELAY_WITHOUT_KEY = 5.0  # everyone without one shares a single allowance

_QUOTED = re.compile(r"""\s*(["'])(?P<value>.*?)\1\s*(#.*)?""")


class SettingsError(OperatorError):
    """The message names each wrong setting."""


def _address(url: str) -> str:
    with suppress(ValueError):  # a bad port raises this, with a text that would leak the value
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname and parts.port != 0:
            return url.strip().rstrip("/")
    raise ValueError("must be a full address, such as https://example.org/path")


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("the home folder after ~ is unknown") from None


def _header_value(secret: SecretStr) -> SecretStr:
    key = secret.get_secret_value().strip()
    if not (key.isascii() and key.isprintable()):
        raise ValueError("holds a character that no key has; copy it again")
    return SecretStr(key)


def _servers(text: str) -> frozenset[int] | Literal["all"]:
    words = text.lower().replace(",", " ").split()
    if not all(re.fullmatch(r"all|[0-9]{17,20}", word) for word in words):
        raise ValueError("must be “all”, or servers' ids of 17 to 20 digits, separated by commas")
    return "all" if "all" in words else frozenset(map(int, words))


Servers = Annotated[frozenset[int] | Literal["all"], NoDecode, BeforeValidator(_servers)]
Url = Annotated[str, AfterValidator(_address)]
Seconds = Annotated[float, Field(gt=0, le=1e7)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(_expanded)] = Field(
        default_factory=lambda: user_data_path("byline", appauthor=False) / "byline.db",
    )
    servers: Servers = Field(frozenset(), validate_default=False)
    poll_seconds: Seconds | None = None
    retry_seconds: Seconds = 60
    keep_days: int = Field(30, ge=0, le=36_500)
    arxiv_api_url: Url = "https://export.arxiv.org/api/query"
    arxiv_oai_url: Url = "https://oaipmh.arxiv.org/oai"
    arxiv_rss_url: Url = "https://rss.arxiv.org/rss"
    arxiv_author_url: Url = "https://arxiv.org/a"
    arxiv_delay_seconds: float = Field(ARXIV_MINIMUM_DELAY, ge=0, le=3600)
    arxiv_timeout_seconds: Seconds = 200
    citations: bool = False
    semantic_scholar_key: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    semantic_scholar_url: Url = "https://api.semanticscholar.org/graph/v1"
    semantic_scholar_delay_seconds: float | None = Field(None, ge=0, le=3600)
    discord_api_url: Url | None = None
    discord_gateway_url: Url | None = None
    health_port: int | None = Field(None, ge=1, le=65_535)
    health_host: str = "127.0.0.1"

    @property
    def token(self) -> str:
        """The bot's token in plain text, or ""."""
        if not self.discord_token:
            return ""
        return self.discord_token.get_secret_value().strip()

    @property
    def scholar_key(self) -> str:
        """The key for Semantic Scholar in plain text, or ""."""
        if not self.semantic_scholar_key:
            return ""
        return self.semantic_scholar_key.get_secret_value()

    @property
    def scholar_delay(self) -> float:
        """The seconds between requests to Semantic Scholar."""
        if self.semantic_scholar_delay_seconds is not None:
            return self.semantic_scholar_delay_seconds
        if self.scholar_key:
            return SCHOLAR_DELAY_WITH_KEY
        return SCHOLAR_DELAY_WITHOUT_KEY

    @property
    def arxiv_urls(self) -> list[str]:
        return [self.arxiv_api_url, self.arxiv_oai_url, self.arxiv_rss_url, self.arxiv_author_url]

    @model_validator(mode="after")
    def _keep_arxivs_terms(self) -> Self:
        if self.arxiv_delay_seconds < ARXIV_MINIMUM_DELAY and any(map(_is_arxiv, self.arxiv_urls)):
            raise ValueError(
                "BYLINE_ARXIV_DELAY_SECONDS must be at least 3 while any URL is arXiv's, "
                "by its terms",
            )
        return self


def _is_arxiv(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    return host == "arxiv.org" or host.endswith(".arxiv.org")


def load() -> Settings:
    """Read the settings, warn of misspelt ones, and adopt the network variables in `.env`."""
    _unquote_environment()
    try:
        as_written = DotEnvSettingsSource(Settings).env_vars
    except (UnicodeError, OSError) as error:
        raise SettingsError(
            f"Cannot read .env ({type(error).__name__}). Save it as UTF-8 text.",
        ) from None
    in_file = {name.upper(): value for name, value in as_written.items()}
    _warn_of_unknown([*in_file, *map(str.upper, os.environ)])
    _adopt_network_variables(in_file)
    try:
        return Settings()
    except ValidationError as error:
        raise SettingsError(_describe(error)) from None


def variable_names() -> list[str]:
    """The name of each setting in the environment."""
    fields = Settings.model_fields.items()
    return [str(field.validation_alias or PREFIX + name.upper()) for name, field in fields]


def _unquote_environment() -> None:
    """Drop the quotes round a value, which `docker run --env-file` passes on from `.env`."""
    ours = {*variable_names(), *NETWORK_VARIABLES}
    for name, value in list(os.environ.items()):
        if name.upper() in ours and (quoted := _QUOTED.fullmatch(value)):
            os.environ[name] = quoted["value"]


def _warn_of_unknown(names: Iterable[str]) -> None:
    # The prefix is left out of the comparison, or it would make all the names look alike.
    real_names = {name.removeprefix(PREFIX): name for name in variable_names()}
    for name in sorted(set(names).difference(real_names.values())):
        if name.startswith(PREFIX):
            (nearest,) = get_close_matches(name.removeprefix(PREFIX), real_names, n=1, cutoff=0)
            log.warning(
                "%s is not a setting, and is ignored. Did you mean %s?",
                name,
                real_names[nearest],
            )


def _adopt_network_variables(in_file: Mapping[str, str | None]) -> None:
    """Copy the proxy and certificate variables from `.env` to the environment.

    Libraries look for them only there. A value that the environment already has is kept.
    """
    for name in NETWORK_VARIABLES:
        value = in_file.get(name)
        if value and name not in os.environ and name.lower() not in os.environ:
            os.environ[name] = value


def _describe(error: ValidationError) -> str:
    """A line for each wrong setting. Values are left out, since one of them could be the token."""
    lines = []
    for problem in error.errors():
        line = problem["msg"].removeprefix("Value error, ")
        if problem["loc"]:
            line = f"{PREFIX}{str(problem['loc'][0]).upper()}: {line}"
        lines.append(line)
    return "\n".join(lines)
