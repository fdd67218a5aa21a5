"""Reads every CSV file under a folder into polars, does nothing with them, and prints the rows read."""

import sys
from pathlib import Path

import polars as pl

# Some files have ragged rows, and whole numbers before their first decimal.
frames = [
    pl.read_csv(file, truncate_ragged_lines=True, ignore_errors=True)
    for file in Path(sys.argv[1]).rglob("*.csv")
]
print(sum(map(len, frames)))
