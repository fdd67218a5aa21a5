#!/usr/bin/env python3
"""Writes runs.csv and curves.csv beside itself. No cluster was involved: see README.md."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

DIMENSIONS = 10
ROWS_PER_WORKER = 4


def runs(draw: random.Random) -> Iterator[str]:
    yield "machines,runtime_s"
    for machines in (2, 3, 4, 6, 8, 10):
        seconds = 20 + 480 / machines + 6 * math.log(machines)
        spill = 2.5 if machines < 3 else 1
        for _ in range(3):
            yield f"{machines},{seconds * spill * draw.lognormvariate(0, 0.02):.1f}"


def descend(workers: int, momentum: float, draw: random.Random) -> Iterator[float]:
    """Mini-batch SGD on least squares whose solution is all ones. Yields the excess loss."""
    batch = ROWS_PER_WORKER * workers
    rate = 0.06 * (1 - momentum) * batch / (batch + 40) * (1.5 if momentum else 1)
    error = [-1.0] * DIMENSIONS
    velocity = [0.0] * DIMENSIONS
    while True:
        velocity = [momentum * v for v in velocity]
        for _ in range(batch):
            row = [draw.gauss(0, 1) for _ in error]
            miss = sum(x * e for x, e in zip(row, error)) + draw.gauss(0, 0.5)
            velocity = [v + miss * x / batch for v, x in zip(velocity, row)]
        error = [e - rate * v for e, v in zip(error, velocity)]
        yield sum(e * e for e in error)


def curves(draw: random.Random) -> Iterator[str]:
    yield "algorithm,workers,iteration,loss,elapsed_s"
    for algorithm, momentum in (("sgd", 0.0), ("momentum", 0.5)):
        for workers in (1, 2, 4, 8, 16, 32):
            elapsed = 0.0
            steps = range(1, 120 + 600 // workers)
            for iteration, loss in zip(steps, descend(workers, momentum, draw)):
                elapsed += (0.1 + 0.012 * workers) * draw.lognormvariate(0, 0.05)
                if iteration % 4 == 0:
                    yield f"{algorithm},{workers},{iteration},{loss:.4g},{elapsed:.2f}"


if __name__ == "__main__":
    for table in (runs, curves):
        file = Path(__file__).with_name(f"{table.__name__}.csv")
        file.write_text("\n".join(table(random.Random(1))) + "\n", encoding="utf-8")
