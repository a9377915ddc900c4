"""Captured replies, the corpus and labelled names are not distributed. Tests that read them skip unless TEST_DATA
names their folder.
"""

import os
from pathlib import Path

DATA = Path(os.environ.get("TEST_DATA", Path(__file__).with_name("data")))
