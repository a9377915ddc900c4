"""Settings from the environment and `.env`."""

import os
import re
from pathlib import Path

import pytest

from config.settings import SettingsError, load, variable_names

URLS = [f"BYLINE_ARXIV_{service}_URL" for service in ("API", "OAI", "RSS", "AUTHOR")]


@pytest.fixture(autouse=True)
def env(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith(("BYLINE_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    return monkeypatch.setenv


def test_nothing_needs_setting():
    settings = load()
    assert (settings.discord_token, settings.poll_seconds, settings.health_port) == (
        None,
        None,
        None,
    )
    assert (
        settings.retry_seconds,
        settings.arxiv_delay_seconds,
        settings.arxiv_timeout_seconds,
    ) == (60, 3, 200)
    assert (settings.database.name, settings.keep_days) == ("byline.db", 30)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_dotenv_is_read_and_the_environment_wins(env, encoding, line_end):
    lines = [
        'DISCORD_TOKEN="abc.def"',
        "# a note",
        "BYLINE_KEEP_DAYS=1",
        "BYLINE_POLL_SECONDS = 0.5",
        "OTHER=1",
    ]
    Path(".env").write_bytes(line_end.join(lines).encode(encoding))
    env("BYLINE_KEEP_DAYS", "0")
    settings = load()
    assert (
        settings.discord_token.get_secret_value(),
        settings.keep_days,
        settings.poll_seconds,
    ) == ("abc.def", 0, 0.5)


def test_dotenv_in_another_encoding_is_explained():
    Path(".env").write_text("DISCORD_TOKEN=abc", encoding="utf-16")
    with pytest.raises(SettingsError, match="Save it as UTF-8"):
        load()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("BYLINE_KEEPDAYS", "BYLINE_KEEP_DAYS"),
        ("BYLINE_DATABSE", "BYLINE_DATABASE"),
        ("BYLINE_DISCORD_TOKEN", "DISCORD_TOKEN"),
    ],
)
@pytest.mark.parametrize("in_file", [True, False])
def test_a_misspelt_setting_is_named_with_the_nearest_real_one(env, caplog, typed, meant, in_file):
    env("byline_keep_days", "3")
    if in_file:
        Path(".env").write_text(f"{typed}=hush\nOTHER=1\n")
    else:
        env(typed, "hush")
    load()
    assert caplog.messages == [f"{typed} is not a setting, and is ignored. Did you mean {meant}?"]


def test_proxy_variables_in_dotenv_count_unless_the_environment_has_its_own(monkeypatch):
    monkeypatch.setattr(os, "environ", {"no_proxy": "here"})
    Path(".env").write_text("https_proxy=http://127.0.0.1:3128\nNO_PROXY=there\n")
    load()
    assert os.environ == {"no_proxy": "here", "HTTPS_PROXY": "http://127.0.0.1:3128"}


@pytest.mark.parametrize("form", ['"{}"', "'{}'", ' "{}"\r', '"{}" # a note'])
def test_quotes_that_docker_passes_on_are_dropped_from_every_setting(monkeypatch, form):
    values = {
        "DISCORD_TOKEN": "abc.def",
        "BYLINE_SEMANTIC_SCHOLAR_KEY": "hush",
        "BYLINE_DATABASE": "/data/Ada's papers.db",
        "BYLINE_CITATIONS": "true",
        "BYLINE_HEALTH_PORT": "",
        "BYLINE_SERVERS": "all",
        "byline_keep_days": "3",
        "https_proxy": "http://127.0.0.1:3128",
    }
    monkeypatch.setattr(os, "environ", dict(values))
    unquoted = load()
    quoted = {name: form.format(value) for name, value in values.items()}
    monkeypatch.setattr(os, "environ", quoted | {"OTHER": '"kept"'})
    assert load() == unquoted
    assert os.environ == values | {"OTHER": '"kept"'}


@pytest.mark.parametrize(
    ("value", "servers"),
    [
        ("", set()),
        ("ALL", "all"),
        ("419430400000000000", {419430400000000000}),
        ("419430400000000000, 419430400000000001,", {419430400000000000, 419430400000000001}),
    ],
)
def test_the_servers_are_ids_or_all(env, value, servers):
    env("BYLINE_SERVERS", value)
    assert load().servers == servers


def test_an_empty_value_means_the_default(env):
    env("BYLINE_RETRY_SECONDS", "")
    assert load().retry_seconds == 60


def test_a_path_is_expanded_and_an_address_loses_its_final_slash(env):
    env("BYLINE_DATABASE", "~/papers.db")
    env("BYLINE_ARXIV_RSS_URL", "http://127.0.0.1:8000/rss/ ")
    assert (load().database, load().arxiv_rss_url) == (
        Path.home() / "papers.db",
        "http://127.0.0.1:8000/rss",
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("BYLINE_POLL_SECONDS", value) for value in ("0", "nan", "inf", "1,5")],
        *[
            ("BYLINE_ARXIV_API_URL", value)
            for value in ("localhost:8000", "http://", "http://127.0.0.1:port")
        ],
        ("BYLINE_ARXIV_DELAY_SECONDS", "nan"),
        ("BYLINE_KEEP_DAYS", "-1"),
        *[("BYLINE_SERVERS", value) for value in ("My lab", "4194", "none")],
        ("BYLINE_HEALTH_PORT", "70000"),
        ("BYLINE_DATABASE", "~no-such-user/byline.db"),
    ],
)
def test_a_wrong_setting_is_named(env, name, value):
    env(name, value)
    with pytest.raises(SettingsError, match=f"^{name}: "):
        load()


def test_the_token_is_never_shown_even_in_the_wrong_setting(env):
    env("DISCORD_TOKEN", "hush")
    assert "hush" not in repr(load())
    env("BYLINE_KEEP_DAYS", "hush")
    env("BYLINE_DISCORD_API_URL", "http://127.0.0.1:hush")
    with pytest.raises(SettingsError) as caught:
        load()
    assert ("hush" in str(caught.value), len(str(caught.value).splitlines())) == (False, 2)


@pytest.mark.parametrize("name", URLS)
def test_a_short_delay_is_refused_while_any_address_is_arxivs(env, name):
    for each in URLS:
        env(each, "http://127.0.0.1:8000")
    env("BYLINE_ARXIV_DELAY_SECONDS", "0")
    assert load().arxiv_delay_seconds == 0
    env(name, "https://Export.ArXiv.org./x")
    with pytest.raises(SettingsError, match="at least 3"):
        load()


def test_the_manual_lists_every_setting_and_no_other():
    manual = (Path(__file__).parents[2] / "docs" / "operations.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`((?:BYLINE|DISCORD)_\w+)`", manual)) == set(variable_names())


def test_citations_are_off_until_asked_for_and_a_key_quickens_them(env):
    assert (load().citations, load().scholar_delay) == (False, 5)
    env("BYLINE_SEMANTIC_SCHOLAR_KEY", " hush\n")
    assert (load().scholar_key, load().scholar_delay, "hush" in repr(load())) == ("hush", 1, False)
    env("BYLINE_SEMANTIC_SCHOLAR_DELAY_SECONDS", "0")
    assert load().scholar_delay == 0


def test_a_key_that_cannot_be_sent_is_refused_unseen(env):
    env("BYLINE_SEMANTIC_SCHOLAR_KEY", "hush\nhush")
    with pytest.raises(SettingsError, match=r"^BYLINE_SEMANTIC_SCHOLAR_KEY: ") as caught:
        load()
    assert "hush" not in str(caught.value)


def test_the_example_file_turns_citations_on():
    Path(".env").write_bytes((Path(__file__).parents[2] / ".env.example").read_bytes())
    assert load().citations
