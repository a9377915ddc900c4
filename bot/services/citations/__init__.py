"""Refreshing citation counts, and finding new citing papers. See docs/citations.md."""
