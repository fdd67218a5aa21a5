"""Slows jobs on Spark in known ways, and checks that `impact --table why` names each cause first."""

import json
import re
import sys
from pathlib import Path

from measure import LAUNCHER, Figure, process
from spark_jobs import started

REPEATS = 4
FIXED_PLAN = "spark.sql.adaptive.enabled false\nspark.sql.shuffle.partitions 2\n"

# Each job of peers/SparkJobs.java: its setting, a good and a bad value, and the resources that tell the cause.
SWEEPS = {
    "wide-rows": ("spark.shuffle.compress", "true", "false", "shuffle_.*_bytes"),
    "sort": ("spark.driver.memory", "3g", "512m", "gc_time|.*_spill_bytes"),
    "lookups": ("spark.sql.shuffle.partitions", "8", "1", ".*task.*"),
}


def first_resource(folder: Path, job: str) -> str:
    setting, *values, _ = SWEEPS[job]
    heaps = values if setting.endswith("memory") else ["1g", "1g"]
    with started(folder, heaps[0]) as good, started(folder, heaps[1]) as bad:
        pair = list(zip((good, bad), values, strict=True))
        # In turn, so that no drift passes for the effect. The first pair compiles the job.
        logs = [
            spark.run(job, f"{FIXED_PLAN}{setting} {value}\n")[1]
            for repeat in range(1 + REPEATS)
            for spark, value in (pair if repeat % 2 else pair[::-1])
        ][2:]
    flags = ("-m", "duration", "--format", "json")
    result = json.loads(process(LAUNCHER, "impact", *logs, *flags).output)
    print(*(one["text"] for one in result["takeaways"]), sep="\n", file=sys.stderr)
    rows = result["tables"]["why"]["rows"]
    return rows[0]["resource"] if rows else "nothing"


def run(folder: Path) -> list[Figure]:
    figures = []
    for job, (setting, *_, cause) in SWEEPS.items():
        first = first_resource(folder, job)
        right = re.fullmatch(cause, first) is not None
        figures.append(Figure(f"{setting}: {first} is the cause", right, at_least=1))
    return figures
