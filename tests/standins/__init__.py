"""Loopback servers that play arXiv and Discord."""
