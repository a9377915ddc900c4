"""Certificates that Byline cannot verify, and those that it is told to trust."""

import asyncio

import pytest

from tests.cli.host import byline
from tests.rig import eventually
from tests.standins.tls import Tls

CAUSE = "certificate cannot be verified: self"  # signed, with or without a hyphen


@pytest.fixture
def tls(tmp_path):
    with Tls(tmp_path / "untrusted.pem") as tls:
        yield tls


async def secure(rig, tls, part):
    if part == "gateway":
        rig.discord.gateway_url = await tls.front(rig.discord.gateway_url)
    else:
        rig.options[part] = await tls.front(rig.options[part])


@pytest.mark.parametrize("part", ["discord_api_url", "gateway"])
async def test_the_bot_names_the_cause_and_tries_until_it_is_mended(
    rig, tls, caplog, monkeypatch, part
):
    trusted = Tls(rig.folder / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted.certificate))
    await secure(rig, tls, part)

    async def mend():
        await eventually(lambda: caplog.text.count(CAUSE) >= 3)
        tls.present(trusted)

    mending = asyncio.create_task(mend())
    async with rig.running():
        await mending
        assert "First steps" in (await rig.discord.slash("help")).text
    assert "SSL_CERT_FILE" in caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("part", ["discord_api_url", "gateway"])
async def test_the_doctor_gives_the_remedy_for_discord_and_arxiv(rig, tls, part):
    await secure(rig, tls, part)
    await secure(rig, tls, "arxiv_rss_url")
    lines = (await byline(rig, "doctor")).out.splitlines()
    failures = [line for line in lines if line.startswith("FAIL")]
    assert [line.split(":")[0] for line in failures] == ["FAIL  arXiv's feeds", "FAIL  Discord"]
    for line in failures:
        assert CAUSE in line
        assert "SSL_CERT_FILE" in line


async def test_the_remedy_works_from_dotenv(rig, tls):
    for part in ("discord_api_url", "gateway", "arxiv_oai_url"):
        await secure(rig, tls, part)
    (rig.folder / ".env").write_text(f"SSL_CERT_FILE={tls.certificate}\n")
    result = await byline(rig, "doctor")
    assert result.status == 0, result.out


async def test_semantic_scholars_failure_is_named_and_the_doctor_gives_the_remedy(rig, tls, caplog):
    rig.options["citations"] = True
    await secure(rig, tls, "semantic_scholar_url")
    async with rig.running():
        await rig.discord.slash("track", author="Stranger Numbera", admin=True)
        await eventually(lambda: CAUSE in caplog.text)
    lines = (await byline(rig, "doctor")).out.splitlines()
    (failure,) = [line for line in lines if line.startswith("FAIL")]
    for fact in ("Semantic Scholar", CAUSE, "SSL_CERT_FILE"):
        assert fact in failure
