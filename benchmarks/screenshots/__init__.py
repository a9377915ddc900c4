"""Remakes the README's pictures from the real bot's payloads.

    pip install "simcord[screenshot]==3.2.1"    # beside the project and its test extras
    python -m benchmarks.screenshots [FOLDER]   # by default docs/images

It draws with the `chromium` on the PATH, or else with Playwright's own.
"""
