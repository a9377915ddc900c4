"""Whom a user means by a name, and whether a paper is theirs."""
