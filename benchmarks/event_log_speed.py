"""Reading 1 GB of event logs against Spark's ReplayListenerBus, whole process."""

import csv
import gzip
import itertools
import os
import re
import sys
from pathlib import Path

from measure import LAUNCHER, PEERS, Figure, in_turn, ours, process

SIZE = 10**9


def write_logs(folder: Path) -> int:
    """Copies the sample logs under new ids until they fill SIZE, and returns how many that took."""
    folder.mkdir()
    samples = sorted((LAUNCHER.parent / "sample-traces/spark/event-logs").iterdir())
    written = 0
    for count, log in enumerate(
        itertools.cycle(gzip.decompress(path.read_bytes()) for path in samples), 1
    ):
        name = f"local-{count:013}"
        written += (folder / name).write_bytes(
            re.sub(rb'(?<="App ID":")[^"]+', name.encode(), log, count=1)
        )
        if written >= SIZE:
            return count
    sys.exit("there are no sample logs")


def run(folder: Path) -> list[Figure]:
    logs = folder / "logs"
    count = write_logs(logs)
    jars = f"{process(LAUNCHER, '--build-spark').output.strip()}/jars/*"
    process(
        "javac", "-proc:none", "-cp", jars, "-d", folder, PEERS / "SparkReplay.java"
    )
    replay = ("java", "-cp", f"{jars}{os.pathsep}{folder}", "SparkReplay", logs)
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["JAVA_OPTS"] = "-Xmx256m"
    runs, queries, spark, threaded = in_turn(
        ours("runs", logs, "--format", "csv"),
        ours("queries", logs, "--format", "csv"),
        (*replay, "one"),
        (*replay, "all"),
        times=3,
    )
    run_time = sum(
        float(row["executor_run_time"])
        for row in csv.DictReader(runs.output.splitlines())
    )
    return [
        Figure("logs in 1 GB", count),
        Figure("ReplayListenerBus: seconds", spark.seconds),
        Figure("  with a thread for each core", threaded.seconds),
        Figure("runs, under -Xmx256m: seconds", runs.seconds),
        Figure("  peak resident megabytes", runs.peak_megabytes),
        Figure(
            "  times as fast as ReplayListenerBus",
            spark.seconds / runs.seconds,
            at_least=8,
        ),
        Figure(
            "  times as fast as it is with a thread for each core",
            threaded.seconds / runs.seconds,
        ),
        Figure(
            "  milliseconds by which the sums of task time differ",
            abs(round(1000 * run_time) - int(spark.output)),
            at_most=0,
        ),
        Figure("queries, under -Xmx256m: seconds", queries.seconds),
        Figure("  peak resident megabytes", queries.peak_megabytes),
        Figure(
            "  times as fast as ReplayListenerBus",
            spark.seconds / queries.seconds,
            at_least=4,
        ),
    ]
