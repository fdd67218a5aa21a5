"""suggest on two objectives against TPE and NSGA-II: 20 random trials, then six batches of five."""

import json
import math
import statistics
import subprocess
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import optuna
from measure import Figure, class_path
from sklearn import datasets, ensemble

SEEDS = 5
Point = tuple[float, float]


def inputs(trial: optuna.Trial, count: int) -> list[float]:
    return [trial.suggest_float(f"x{i}", 0, 1) for i in range(count)]


def zdt1(trial: optuna.Trial) -> Point:
    x = inputs(trial, 5)
    g = 1 + 9 * statistics.mean(x[1:])
    return x[0], g * (1 - math.sqrt(x[0] / g))


def dtlz2(trial: optuna.Trial) -> Point:
    x = inputs(trial, 5)
    radius = 1 + sum((v - 0.5) ** 2 for v in x[1:])
    return radius * math.cos(x[0] * math.pi / 2), radius * math.sin(x[0] * math.pi / 2)


def branin_currin(trial: optuna.Trial) -> Point:
    a, b = inputs(trial, 2)
    x, y = 15 * a - 5, 15 * b
    valley = y - 5.1 / (4 * math.pi**2) * x**2 + 5 / math.pi * x - 6
    branin = valley**2 + 10 * (1 - 1 / (8 * math.pi)) * math.cos(x) + 10
    ratio = (2300 * a**3 + 1900 * a**2 + 2092 * a + 60) / (
        100 * a**3 + 500 * a**2 + 4 * a + 20
    )
    return branin, (1 - math.exp(-1 / (2 * max(b, 1e-12)))) * ratio


DIGITS = datasets.load_digits(return_X_y=True)


def forest(trial: optuna.Trial) -> Point:
    """The error and the processor time of a random forest on scikit-learn's digits."""
    x, y = DIGITS
    model = ensemble.RandomForestClassifier(
        n_estimators=trial.suggest_int("trees", 1, 40, log=True),
        max_depth=trial.suggest_int("depth", 2, 16),
        max_features=trial.suggest_float("features", 0.02, 0.6, log=True),
        max_samples=trial.suggest_float("samples", 0.1, 1),
        random_state=0,
    )
    start = time.process_time()
    model.fit(x[::2], y[::2])
    seconds = time.process_time() - start
    return 1 - model.score(x[1::2], y[1::2]), seconds


# Each function's reference point, and the hypervolume of its true front if that is known.
PROBLEMS = {
    zdt1: ((1.1, 11), 1.1 * 11 - 1 / 3),
    dtlz2: ((1.1, 1.1), 1.21 - math.pi / 4),
    branin_currin: ((18, 6), 59.36),
    forest: ((0.3, 0.1), None),
}


def hypervolume(points: list[Point], reference: Point) -> float:
    volume, top = 0.0, reference[1]
    for x, y in sorted(points):
        if x < reference[0] and y < top:
            volume, top = volume + (reference[0] - x) * (top - y), y
    return volume


def search(
    function: Callable, seed: int, prepare: Callable, storage: object = None
) -> list[Point]:
    study = optuna.create_study(
        directions=["minimize"] * 2,
        sampler=optuna.samplers.RandomSampler(seed),
        storage=storage,
    )
    for size in (20, 5, 5, 5, 5, 5, 5):
        if size == 5:
            prepare(study)
        trials = [study.ask() for _ in range(size)]
        for trial, values in zip(
            trials, [function(one) for one in trials], strict=True
        ):
            study.tell(trial, values)
    return [tuple(trial.values) for trial in study.trials]


def by_suggest(
    function: Callable, seed: int, java: subprocess.Popen, file: Path
) -> list[Point]:
    def prepare(study: optuna.Study) -> None:
        print(file, file=java.stdin, flush=True)
        for params in json.loads(java.stdout.readline()):
            study.enqueue_trial(params)

    journal = optuna.storages.journal.JournalFileBackend(str(file))
    return search(function, seed, prepare, optuna.storages.JournalStorage(journal))


def by_peer(function: Callable, seed: int, sampler: object) -> list[Point]:
    return search(function, seed, lambda study: setattr(study, "sampler", sampler))


def run(folder: Path) -> list[Figure]:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore")
    command = ["java", "-cp", class_path(), Path(__file__).with_name("Fronter.java")]
    figures = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as java:
        for function, (reference, known) in PROBLEMS.items():
            name = function.__name__
            fronts = [
                (
                    by_suggest(function, seed, java, folder / f"{name}{seed}.log"),
                    by_peer(
                        function,
                        seed,
                        optuna.samplers.TPESampler(
                            seed=seed, multivariate=True, constant_liar=True
                        ),
                    ),
                    by_peer(
                        function,
                        seed,
                        optuna.samplers.NSGAIISampler(seed=seed, population_size=10),
                    ),
                )
                for seed in range(SEEDS)
            ]
            found = [point for own in fronts for points in own for point in points]
            whole = known or hypervolume(found, reference)
            ours, tpe, nsga = (
                statistics.median(
                    whole - hypervolume(points, reference) for points in own
                )
                for own in zip(*fronts, strict=True)
            )
            figures += [
                Figure(f"{name}: median gap", ours),
                Figure("  TPE's", tpe),
                Figure("  NSGA-II's", nsga),
                Figure(
                    "  ratio to the better",
                    ours / min(tpe, nsga),
                    at_most=0.5 if known else 1,
                ),
            ]
    return figures
