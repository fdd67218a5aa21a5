"""Generates job logs: the sample in sample-traces/, and Philly-format traces of any size.

python3 benchmarks/job_traces.py > sample-traces/generated-cluster/generated-sacct.txt
"""

import heapq
import itertools
import json
import random
import time
from pathlib import Path

MACHINES = 400
MEAN_UTILIZATION = (
    0.4  # Four in five of a busy GPU's samples are uniform, and the rest are zero.
)
PHILLY_START = 1_506_988_800  # 2017-10-03 00:00:00 UTC
SACCT_HEADER = "JobID|JobName|User|Account|Partition|State|Submit|Start|End|ElapsedRaw|NNodes|AllocTRES"


def _stamp(seconds: float, between: str = " ") -> str:
    return time.strftime(f"%Y-%m-%d{between}%H:%M:%S", time.gmtime(seconds))


def sample(jobs: int = 600, pool: int = 40) -> str:
    """A week of an invented cluster that starts jobs in order of arrival, as sacct prints it."""
    draw = random.Random(3)
    lines = [SACCT_HEADER]
    now = last_start = 1_709_510_400  # 2024-03-04
    free = pool
    running: list[tuple[int, int]] = []
    for number in range(1001, 1001 + jobs):
        by_day = 8 <= now // 3600 % 24 < 19
        now += 1 + int(draw.expovariate(1 / (550 if by_day else 3000)))
        account = draw.choices(["vision", "language", "speech"], [4, 3, 2])[0]
        weights = (
            [5, 2, 3, 4, 2, 0.7] if account == "language" else [14, 3, 3, 1.5, 0.2, 0]
        )
        gpus = draw.choices([1, 2, 4, 8, 16, 32], weights)[0]
        nodes = max(1, gpus // 8) * (2 if gpus >= 4 and draw.random() < 0.3 else 1)
        state = draw.choices(["COMPLETED", "CANCELLED", "FAILED"], [68, 14, 14 + gpus])[
            0
        ]
        seconds = (
            int(
                draw.lognormvariate(5.5 if state == "FAILED" else 7.7, 1.3) * gpus**0.25
            )
            + 1
        )
        if seconds > 43_200:
            state, seconds = "TIMEOUT", 43_200
        start = max(now, last_start)
        while running and (free < gpus or running[0][0] <= start):
            end, held = heapq.heappop(running)
            start, free = max(start, end), free + held
        heapq.heappush(running, (start + seconds, gpus))
        last_start, free = start, free - gpus
        times = "|".join(_stamp(t, "T") for t in (now, start, start + seconds))
        lines.append(
            f"{number}|generated|{account}{draw.randint(1, 4)}|{account}|gpu|{state}|{times}"
            f"|{seconds}|{nodes}|cpu={8 * gpus},gres/gpu={gpus},node={nodes}"
        )
    return "\n".join(lines) + "\n"


def submitted_at_once(jobs: int, pool: int = 64) -> str:
    """Jobs of 1 to 8 GPUs and about half an hour, which start in order, as sacct prints them."""
    draw = random.Random(1)
    lines = [SACCT_HEADER]
    submit = start = 1_709_510_400
    free = pool
    running: list[tuple[int, int]] = []
    for number in range(1, jobs + 1):
        gpus = draw.choice([1, 1, 1, 2, 4, 8])
        seconds = int(draw.lognormvariate(7, 1)) + 1
        while free < gpus:
            end, held = heapq.heappop(running)
            start, free = max(start, end), free + held
        free -= gpus
        heapq.heappush(running, (start + seconds, gpus))
        times = "|".join(_stamp(t, "T") for t in (submit, start, start + seconds))
        lines.append(
            f"{number}|generated|user{number % 7}|team{number % 3}|gpu|COMPLETED|{times}"
            f"|{seconds}|1|gres/gpu={gpus}"
        )
    return "\n".join(lines) + "\n"


def philly(folder: Path, jobs: int, rows: int) -> None:
    """Writes cluster_job_log and cluster_gpu_util. Jobs have whole machines, and keep them busy."""
    draw = random.Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    minutes = rows // MACHINES
    turn = minutes * MACHINES // jobs
    idle = turn // 4
    with open(folder / "cluster_job_log", "w", encoding="ascii") as log:
        for number in range(jobs):
            machine = number % MACHINES
            start = PHILLY_START + 60 * (number // MACHINES * turn + idle)
            cuts = [
                0,
                *([120] if draw.random() < 0.2 else []),
                draw.randint(180, 60 * (turn - idle)),
            ]
            gpus = [
                f"gpu{i}"
                for i in range(draw.choice([1, 1, 1, 2, 4, 8]) if machine % 4 else 2)
            ]
            attempts = [
                {
                    "start_time": _stamp(start + begin),
                    "end_time": _stamp(start + end),
                    "detail": [{"ip": f"m{machine}", "gpus": gpus}],
                }
                for begin, end in itertools.pairwise(cuts)
            ]
            job = {
                "status": draw.choices(["Pass", "Killed", "Failed"], [69, 14, 17])[0],
                "vc": f"vc{draw.randrange(14)}",
                "jobid": f"application_{number}",
                "attempts": attempts,
                "submitted_time": _stamp(start - draw.expovariate(1 / 300)),
                "user": f"u{draw.randrange(300)}",
            }
            log.write(("[" if number == 0 else ",\n") + json.dumps(job))
        log.write("]\n")

    def value(busy: bool) -> str:
        percent = (
            round(draw.randrange(6001) / 60, 9) if busy and draw.random() < 0.8 else 0.0
        )
        return "NA" if draw.random() < 0.05 else str(percent)

    def minute(busy: bool) -> list[bytes]:
        """The rows of one minute, without their time. Like Philly's they are ragged, and hold NA."""
        lines = [b""]
        for machine in range(MACHINES):
            values = [value(busy) for _ in range(8 if machine % 4 else 2)]
            lines.append(f" PDT,m{machine},{','.join(values)},\n".encode())
        return lines

    blocks = {busy: [minute(busy) for _ in range(7)] for busy in (False, True)}
    with open(folder / "cluster_gpu_util", "wb") as out:
        out.write(
            f"time,machineId,{','.join(f'gpu{i}_util' for i in range(8))}\n".encode()
        )
        for number in range(minutes):
            local = _stamp(PHILLY_START + 60 * number - 7 * 3600).encode()
            out.write(local.join(blocks[number % turn >= idle][number % 7]))


if __name__ == "__main__":
    print(sample(), end="")
