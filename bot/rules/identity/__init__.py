"""Telling namesakes apart. `docs/development/namesakes.md` explains the method."""

from bot.rules.identity.coauthors import CoauthorEvidence, usual_coauthors, vouch
from bot.rules.identity.counts import NameCounts, is_common
from bot.rules.identity.network import Network
from bot.rules.identity.profile import Profile
from bot.rules.identity.splitting import split
from bot.rules.identity.verdicts import ANSWERED, LIKE_REJECTED, Judgement, Verdict

__all__ = [
    "ANSWERED",
    "LIKE_REJECTED",
    "CoauthorEvidence",
    "Judgement",
    "NameCounts",
    "Network",
    "Profile",
    "Verdict",
    "is_common",
    "split",
    "usual_coauthors",
    "vouch",
]
