"""Settings, read from the environment and from `.env` in the working folder."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import OperatorError

ARXIV_MINIMUM_DELAY = 3.0


class SettingsError(OperatorError):
    """The message names each wrong setting."""


def _address(url: str) -> str:
    with suppress(ValueError):  # raised for a port that is no number, in words that quote it
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname and parts.port != 0:
            return url.strip().rstrip("/")
    raise ValueError("must be a full address, such as https://example.org/path")


def _expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("the home folder after ~ is unknown") from None


Url = Annotated[str, AfterValidator(_address)]
Seconds = Annotated[float, Field(gt=0, le=1e7)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BYLINE_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(_expanded)] = Field(
        default_factory=lambda: user_data_path("byline", appauthor=False) / "byline.db"
    )
    poll_seconds: Seconds | None = None
    retry_seconds: Seconds = 60
    keep_days: int = Field(30, ge=0, le=36_500)
    arxiv_api_url: Url = "https://export.arxiv.org/api/query"
    arxiv_oai_url: Url = "https://oaipmh.arxiv.org/oai"
    arxiv_rss_url: Url = "https://rss.arxiv.org/rss"
    arxiv_author_url: Url = "https://arxiv.org/a"
    arxiv_delay_seconds: float = Field(ARXIV_MINIMUM_DELAY, ge=0, le=3600)
    arxiv_timeout_seconds: Seconds = 200
    discord_api_url: Url | None = None
    discord_gateway_url: Url | None = None
    health_port: int | None = Field(None, ge=1, le=65_535)
    health_host: str = "127.0.0.1"

    @model_validator(mode="after")
    def _keep_arxivs_terms(self) -> Self:
        urls = (self.arxiv_api_url, self.arxiv_oai_url, self.arxiv_rss_url, self.arxiv_author_url)
        hosts = (f".{urlsplit(url).hostname}".rstrip(".") for url in urls)
        if self.arxiv_delay_seconds < ARXIV_MINIMUM_DELAY and any(host.endswith(".arxiv.org") for host in hosts):
            raise ValueError("BYLINE_ARXIV_DELAY_SECONDS must be at least 3 while any URL is arXiv's, by its terms")
        return self


def load() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Values are left out: one of them could be the token.
        problems = (
            "".join(f"BYLINE_{str(name).upper()}: " for name in problem["loc"][:1])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        raise SettingsError("\n".join(problems)) from None
    except (UnicodeError, OSError) as error:
        raise SettingsError(f"Cannot read .env ({type(error).__name__}). Save it as UTF-8 text.") from None
