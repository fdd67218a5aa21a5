"""search on simulated searches: its verdict, its false alarms between tuners, and its next space."""

import csv
import functools
import itertools
import json
import math
import random
import statistics
import subprocess
import warnings
from collections.abc import Callable
from pathlib import Path

import optuna
from measure import Figure, class_path
from objectives import OTHERS, SMOOTH, Objective

OBJECTIVES = SMOOTH + [one for one in OTHERS if one.least is not None]
SEEDS = 8
TRIALS = 200
HALVES = (25, 50, 100)

Trials = list[tuple[dict, float]]
Ask = Callable[[str, dict[str, Trials]], list[dict]]


class RandomTrial:
    """Draws parameters as Optuna's random sampler does, or from the rows of a table `space`."""

    def __init__(self, draws: random.Random, space: dict[str, dict]) -> None:
        self.draws = draws
        self.space = space
        self.params: dict[str, object] = {}

    def bounds(self, name: str, low: float, high: float) -> tuple[float, float]:
        row = self.space.get(name)
        return (
            (low, high)
            if row is None or row["action"] == "keep"
            else (row["low"], row["high"])
        )

    def suggest_float(
        self, name: str, low: float, high: float, log: bool = False
    ) -> float:
        low, high = self.bounds(name, low, high)
        share = self.draws.random()
        return self.params.setdefault(
            name, low * (high / low) ** share if log else low + share * (high - low)
        )

    def suggest_int(self, name: str, low: int, high: int) -> int:
        return self.params.setdefault(
            name, self.draws.randint(*map(int, self.bounds(name, low, high)))
        )

    def suggest_categorical(self, name: str, choices: list[str]) -> str:
        if name in self.space:
            choices = self.space[name]["values"].split(",")
        return self.params.setdefault(name, self.draws.choice(choices))


def at_random(
    objective: Objective, seed: int, count: int = TRIALS, space: dict | None = None
) -> Trials:
    draws = random.Random(f"{objective.name} {seed}")
    trials = [RandomTrial(draws, space or {}) for _ in range(count)]
    return [
        (one.params, objective.function(one) + draws.gauss(0, objective.noise))
        for one in trials
    ]


@functools.cache
def by_tpe(objective: Objective, seed: int) -> Trials:
    noise = random.Random(seed)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(
        lambda trial: objective.function(trial) + noise.gauss(0, objective.noise),
        TRIALS,
    )
    return [
        (one.params, math.nan if one.value is None else one.value)
        for one in study.trials
    ]


def best(trials: Trials) -> float:
    return min(
        (value for _, value in trials if not math.isnan(value)), default=math.inf
    )


def write(file: Path, trials: Trials) -> Path:
    names = sorted({name for params, _ in trials for name in params})
    with file.open("w", newline="") as out:
        table = csv.writer(out)
        table.writerow(
            ["number", "value", *(f"params_{name}" for name in names), "state"]
        )
        for number, (params, value) in enumerate(trials):
            ending = ("", "FAIL") if math.isnan(value) else (value, "COMPLETE")
            table.writerow(
                [
                    number,
                    ending[0],
                    *(params.get(name, "") for name in names),
                    ending[1],
                ]
            )
    return file


def stopping(ask: Ask) -> list[Figure]:
    """Judges the first half. To stop is right if the second gains no more than the stated tolerance."""
    # The rule's margin was chosen on the seeds from 0, so these start at 100.
    cases = {"random": [], "TPE": []}
    for objective, half in itertools.product(OBJECTIVES, HALVES):
        for name, tuner in (("random", at_random), ("TPE", by_tpe)):
            whole = {
                f"{seed}.csv": tuner(objective, 100 + seed) for seed in range(SEEDS)
            }
            for row in ask(
                "search", {file: trials[:half] for file, trials in whole.items()}
            ):
                gain = row["best"] - best(whole[f"{row['search']}.csv"][: 2 * half])
                cases[name].append((row["verdict"] == "stop", gain <= row["tolerance"]))
    figures = []
    for name, own in {"all": cases["random"] + cases["TPE"], **cases}.items():
        both = sum(said and right for said, right in own)
        said, right = map(sum, zip(*own, strict=True))
        targets = (0.9, 0.1) if name == "all" else (-math.inf, -math.inf)
        figures += [
            Figure(
                f"{name}, {len(own)} cases: stop is right, of {said} said",
                both / max(1, said),
                at_least=targets[0],
            ),
            Figure(
                f"  stop is said, of {right} right", both / right, at_least=targets[1]
            ),
        ]
    return figures


def tuners(ask: Ask) -> list[Figure]:
    def differ(one: list[Trials], other: list[Trials], budget: int) -> bool:
        files = {
            f"{name}-{seed}.csv": trials[:budget]
            for name, side in (("one", one), ("other", other))
            for seed, trials in enumerate(side)
        }
        return ask("tuners", files)[0]["verdict"] in ("better", "worse")

    called = {
        name: []
        for name in ("4 random and 4", "4 TPE and 4", "1 random and 1", "1 TPE and 1")
    }
    found = []
    for objective in OBJECTIVES:
        tpe = [by_tpe(objective, seed) for seed in range(SEEDS)]
        for turn in range(10):
            drawn = [
                at_random(objective, SEEDS * turn + seed, 100) for seed in range(SEEDS)
            ]
            mixed = random.Random(turn).sample(tpe, SEEDS)
            budget = HALVES[turn % len(HALVES)]
            for name, own in (("random", drawn), ("TPE", mixed)):
                called[f"4 {name} and 4"].append(differ(own[:4], own[4:], budget))
                called[f"1 {name} and 1"].append(differ(own[:1], own[1:2], budget))
        found.append(differ(tpe, drawn, 100))
    alarms = [one for own in called.values() for one in own]
    return [
        Figure(
            f"One tuner called different, of {len(alarms)} comparisons",
            statistics.mean(alarms),
            at_most=0.06,
        ),
        *(Figure(f"  {name}", statistics.mean(own)) for name, own in called.items()),
        Figure("8 TPE told from 8 random, share of functions", statistics.mean(found)),
    ]


def spaces(ask: Ask) -> list[Figure]:
    """After 50 trials, 30 at random in each space, 15 times over. Regret is of the 30, without noise."""
    figures = []
    for objective, (name, tuner) in itertools.product(
        OBJECTIVES, (("random", at_random), ("TPE", by_tpe))
    ):
        exact = Objective(objective.name, objective.function, objective.least)
        new, old = [], []
        for seed in range(SEEDS):
            rows = ask("space", {"trials.csv": tuner(objective, seed)[:50]})
            space = {row["parameter"]: row for row in rows}
            for again in range(1000 + 15 * seed, 1015 + 15 * seed):
                new.append(best(at_random(exact, again, 30, space)) - exact.least)
                old.append(best(at_random(exact, again, 30)) - exact.least)
        ratio = statistics.median(new) / statistics.median(old)
        figures.append(
            Figure(
                f"{objective.name}, after {name}: median regret, new space / old",
                ratio,
                at_most=1,
            )
        )
    return figures


def run(folder: Path) -> list[Figure]:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore")
    command = ["java", "-cp", class_path(), Path(__file__).with_name("Searcher.java")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as java:

        def ask(table: str, searches: dict[str, Trials]) -> list[dict]:
            files = [write(folder / name, trials) for name, trials in searches.items()]
            print(table, *files, sep="\t", file=java.stdin, flush=True)
            return json.loads(java.stdout.readline())["tables"][table]["rows"]

        return stopping(ask) + tuners(ask) + spaces(ask)
