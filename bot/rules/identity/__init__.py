"""Telling namesakes apart. `docs/namesakes.md` explains the method."""

from bot.rules.identity.profile import Profile, split, usual_coauthors, vouch
from bot.rules.identity.verdicts import Judgement, Verdict

__all__ = ["Judgement", "Profile", "Verdict", "split", "usual_coauthors", "vouch"]
