"""runs on 2 GB of sample and task files, against polars and DuckDB doing the same reduction."""

import csv
import math
import sys
from pathlib import Path

import dml_traces
from measure import PEERS, Figure, in_turn, ours

# Our metric for each of the peers' columns, and how many of their units make one of ours.
METRICS = {
    "cpu": ("cpu", 1),
    "memory": ("memory", 1),
    "network": ("network", 1),
    "tasks": ("tasks", 1),
    "duration": ("task_duration", 1000),
    "executorDeserializeTime": ("task_deserialize_time", 1000),
    "shuffleFetchWaitTime": ("task_shuffle_wait", 1000),
    "executorRunTime": ("executor_run_time", 1000),
    "executorCpuTime": ("executor_cpu_time", 1000),
    "jvmGCTime": ("gc_time", 1000),
    "shuffleTotalBytesRead": ("shuffle_read_bytes", 1),
    "shuffleBytesWritten": ("shuffle_write_bytes", 1),
    "diskBytesSpilled": ("disk_spill_bytes", 1),
}


def disagreements(our_table: str, their_table: str) -> int:
    """How many numbers differ by more than rounding, or are missing from the peer's table."""
    runs = {
        (run["dataset"], run["platform_id"], run["repeat"]): run
        for run in csv.DictReader(our_table.splitlines())
    }
    agreed = 0
    for row in csv.DictReader(their_table.splitlines()):
        run = runs[row["dataset"], row["platformId"], row["runId"]]
        phase = "train" if row["train"] == "true" else "inference"
        for column, (metric, scale) in METRICS.items():
            agreed += math.isclose(
                float(row[column]) / scale,
                float(run[f"{phase}_{metric}"]),
                rel_tol=1e-9,
            )
    return abs(2 * dml_traces.RUNS * len(METRICS) - agreed)


def run(folder: Path) -> list[Figure]:
    size = dml_traces.write(folder, 2e9)
    runs, polars, duckdb = in_turn(
        ours("runs", folder, "--format", "csv", "--strict"),
        (sys.executable, PEERS / "polars_runs.py", folder),
        (sys.executable, PEERS / "duckdb_runs.py", folder),
        times=5,
    )
    return [
        Figure(f"gigabytes, in {dml_traces.RUNS:,} runs", size / 1e9),
        *(
            figure
            for name, peer in (("polars", polars), ("DuckDB", duckdb))
            for figure in (
                Figure(f"{name}: seconds", peer.seconds),
                Figure("  peak resident megabytes", peer.peak_megabytes),
                Figure(
                    "  numbers that differ from ours",
                    disagreements(runs.output, peer.output),
                    at_most=0,
                ),
            )
        ),
        Figure("runs: seconds", runs.seconds),
        Figure(
            "  times as long as the faster peer",
            runs.seconds / min(polars.seconds, duckdb.seconds),
            at_most=0.7,
        ),
        Figure("  peak resident megabytes", runs.peak_megabytes, at_most=300),
    ]
