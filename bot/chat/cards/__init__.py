"""Every message that the bot shows, built from plain values."""
