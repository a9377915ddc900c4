"""The local index of papers: filling it, reading it and pruning it."""
