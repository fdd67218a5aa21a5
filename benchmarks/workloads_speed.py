"""`workloads` against `impact` on the paper's traces, and how it grows with the workloads."""

import itertools
import random
from pathlib import Path

import published
from measure import Figure, in_turn, ours


def write_workloads(file: Path, count: int) -> Path:
    """Each workload has 8 configurations, run three times."""
    draw = random.Random(1)
    lines = ["workload,cores,memory,compress,repeat,duration_s"]
    for workload in range(count):
        base, scaling = draw.uniform(20, 400), draw.random()
        uncompressed = draw.uniform(0.8, 1.3)
        grid = itertools.product((2, 4), (2, 8), (True, False), range(3))
        for cores, memory, compress, repeat in grid:
            time = base * cores**-scaling * (1 if compress else uncompressed)
            time *= draw.lognormvariate(0, 0.04)
            lines.append(f"w{workload},{cores},{memory},{compress},{repeat},{time:.3f}")
    file.write_text("\n".join(lines) + "\n")
    return file


def run(folder: Path) -> list[Figure]:
    release = (published.path("dml/traces"), "--where", "sweep=platform")
    workloads, impact, few, many = in_turn(
        ours("workloads", *release),
        ours("impact", *release),
        ours("workloads", write_workloads(folder / "few.csv", 100)),
        ours("workloads", write_workloads(folder / "many.csv", 1000)),
    )
    return [
        Figure("workloads, the paper's traces: seconds", workloads.seconds),
        Figure("  over impact", workloads.seconds / impact.seconds, at_most=1.5),
        Figure("workloads, 1,000 workloads: CPU seconds", many.cpu_seconds),
        Figure("  over 100 workloads", many.cpu_seconds / few.cpu_seconds, at_most=15),
    ]
