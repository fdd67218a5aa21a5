"""Reads every CSV file under a folder into pandas, does nothing with them, and prints the rows read."""

import sys
from pathlib import Path

import pandas as pd

frames = [pd.read_csv(file) for file in Path(sys.argv[1]).rglob("*.csv")]
print(sum(map(len, frames)))
