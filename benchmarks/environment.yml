# The peers, and what the generators need.
channels: [conda-forge]
dependencies: [python=3.12, polars, python-duckdb, pandas, optuna, scikit-learn]
