"""Byline: a Discord bot that follows arXiv authors."""
