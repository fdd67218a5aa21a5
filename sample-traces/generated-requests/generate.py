"""Writes two logs in JMeter's format. No request was ever sent."""

import random
from pathlib import Path

MEDIAN_MILLISECONDS = {"classify": 40, "embed": 25}


def write(name: str, stalled: float, seed: int, start: int) -> None:
    draws = random.Random(seed)
    lines = ["timeStamp,elapsed,label,responseCode,success"]
    for index in range(1500):
        label = draws.choice(list(MEDIAN_MILLISECONDS))
        elapsed = MEDIAN_MILLISECONDS[label] * draws.lognormvariate(0, 0.25)
        if draws.random() < stalled:
            elapsed += draws.expovariate(1 / 300)
        outcome = "503,false" if draws.random() < 0.01 else "200,true"
        lines.append(f"{start + 500 * index},{elapsed:.0f},{label},{outcome}")
    Path(__file__).with_name(name).write_text("\n".join(lines) + "\n")


write("before.jtl", 0.03, 1, start=1700000000000)
write("after.jtl", 0.15, 2, start=1700086400000)
