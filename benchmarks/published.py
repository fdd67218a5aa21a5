"""Finds the files that others published, which are not in this repository."""

import os
import sys
from pathlib import Path


def path(relative: str) -> Path:
    root = Path(__file__).resolve().parent.parent
    found = root / os.environ.get("TUNELENS_TEST_DATA", "../shared/data") / relative
    if not found.exists():
        sys.exit(f"{found} is missing; set TUNELENS_TEST_DATA")
    return found
