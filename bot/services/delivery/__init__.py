"""Posting what waits in the outbox, exactly once."""
