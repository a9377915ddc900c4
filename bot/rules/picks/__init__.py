"""Which papers a group would want to see. `docs/development/picks.md` explains the method.

The bot's own process may import only `model`. The other modules need numpy, and run in a child.
"""
