"""Times whole processes, and holds figures against their targets."""

import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parent.parent / "tunelens"
PEERS = Path(__file__).resolve().parent / "peers"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_least: float = -math.inf
    at_most: float = math.inf

    @property
    def met(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        bounds = ((">=", self.at_least), ("<=", self.at_most))
        target = " ".join(
            f"{sign} {bound:g}" for sign, bound in bounds if math.isfinite(bound)
        )
        outcome = f"  ({target}: {'met' if self.met else 'MISSED'})" if target else ""
        return f"{self.name:<64}{self.value:>9.3g}{outcome}"


@dataclass(frozen=True)
class Process:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def process(*command: object) -> Process:
    """Runs a command to its end. A failure ends the benchmark."""
    words = [str(word) for word in command]
    timed = [sys.executable, "-S", str(Path(__file__).with_name("timed.py"))]
    child = subprocess.run(
        [*timed, *words], capture_output=True, encoding="utf-8", check=False
    )
    if child.returncode != 0:
        sys.exit(f"{child.stderr}failed: {' '.join(words)}")
    seconds, cpu_seconds, peak_megabytes = map(
        float, child.stderr.splitlines()[-1].split()
    )
    return Process(seconds, cpu_seconds, peak_megabytes, child.stdout)


def in_turn(*commands: tuple[object, ...], times: int = 3) -> list[Process]:
    """Each command's median run, by time. They take turns, so that a busy spell slows them alike."""
    rounds = [[process(*command) for command in commands] for _ in range(times)]
    return [
        sorted(runs, key=lambda run: run.seconds)[times // 2]
        for runs in zip(*rounds, strict=True)
    ]


def ours(*arguments: object) -> tuple[object, ...]:
    """A command of tunelens. The launcher builds and archives its classes now, if it must."""
    process(LAUNCHER, "--version")
    return (LAUNCHER, *arguments, "-q")


def class_path() -> Path:
    """The launcher's jar, for a benchmark that calls the Java API many times in one process."""
    process(LAUNCHER, "--version")
    return LAUNCHER.parent / "target/launcher/lib/tunelens.jar"


def tunelens(*arguments: object, times: int = 1) -> Process:
    return in_turn(ours(*arguments), times=times)[0]
