"""Runs badly configured jobs on Spark, applies the advice on each, and times both versions."""

import json
import math
import re
import statistics
import sys
from pathlib import Path

from measure import LAUNCHER, Figure, process
from spark_jobs import Spark, started

PAIRS = 3
FIXED_PLAN = "spark.sql.adaptive.enabled false\n"
NO_BROADCAST = "spark.sql.autoBroadcastJoinThreshold -1\n"

# Each job of peers/SparkJobs.java: the advice that it should get, and its settings.
JOBS = {
    "many-partitions": (
        "too_many_partitions",
        FIXED_PLAN + "spark.sql.shuffle.partitions 400\n",
    ),
    "spill": (
        "spill",
        FIXED_PLAN + "spark.sql.shuffle.partitions 1\nspark.memory.fraction 0.05\n",
    ),
    "join": ("broadcast", NO_BROADCAST + "spark.sql.shuffle.partitions 4\n"),
    "skew": ("skew", FIXED_PLAN + NO_BROADCAST + "spark.sql.shuffle.partitions 8\n"),
    "small-files": ("small_files", ""),
}


def diagnose(spark: Spark, job: str, settings: str) -> tuple[float, Path, list[dict]]:
    """Runs a job twice, as the first run compiles it, and takes the advice on the second."""
    spark.run(job, settings)
    seconds, log = spark.run(job, settings)
    result = json.loads(process(LAUNCHER, "stages", log, "--format", "json").output)
    return seconds, log, result["tables"]["advice"]["rows"]


def gains(spark: Spark, job: str) -> tuple[float, float]:
    """The shares of the job's time that the advice was to save, and that it saved."""
    kind, settings = JOBS[job]
    seconds, log, rows = diagnose(spark, job, settings)
    emitted = process(LAUNCHER, "stages", log, "--emit", "spark-defaults").output
    print(job, *(row["advice"] for row in rows), emitted, sep="\n", file=sys.stderr)
    if all(row["kind"] != kind for row in rows):
        return math.nan, math.nan
    data = "files"
    if compact := re.search(r"ompact them into (\d+) file", json.dumps(rows)):
        spark.run(f"compact-into-{compact[1]}", "")
        data = "files-compacted"
    # In turn, so that a busy spell slows both alike.
    pairs = [
        (spark.run(job, settings)[0], spark.run(job, settings + emitted, data)[0])
        for _ in range(PAIRS)
    ]
    print("seconds before and after:", pairs, file=sys.stderr)
    known = [row["gain_seconds"] for row in rows if row["gain_seconds"]]
    return (
        max(known, default=math.nan) / seconds,
        statistics.median(1 - after / before for before, after in pairs),
    )


def run(folder: Path) -> list[Figure]:
    figures = []
    faster = 0
    with started(folder, "1g") as spark:
        spark.run("write-small-files", "")
        for job in JOBS:
            predicted, measured = gains(spark, job)
            faster += measured >= 0.2
            if not math.isnan(predicted):
                figures.append(Figure(f"{job}: percent predicted", 100 * predicted))
            figures.append(Figure(f"{job}: percent saved", 100 * measured))
        advice = diagnose(spark, "tuned", "")[2]
    return [
        *figures,
        Figure("jobs that took 20% less time", faster, at_least=4),
        Figure("pieces of advice on the well-tuned job", len(advice), at_most=0),
    ]
