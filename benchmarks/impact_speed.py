"""impact against Optuna's PED-ANOVA and fANOVA, whole process."""

import csv
import json
import sys
from pathlib import Path

import searches
from measure import PEERS, Figure, in_turn, ours, process

OPTUNA = (sys.executable, PEERS / "optuna_importance.py")


def errors(
    first_order: dict[str, float], total: dict[str, float]
) -> tuple[float, float]:
    return (
        searches.largest_error(first_order.items(), searches.ISHIGAMI_FIRST_ORDER),
        searches.largest_error(total.items(), searches.ISHIGAMI_TOTAL),
    )


def against_ped_anova(table: Path, count: int) -> list[Figure]:
    command = ("impact", table, "-m", "value", "--format", "csv")
    impact, peer = in_turn(ours(*command), (*OPTUNA, table, "ped-anova"), times=5)
    rows = list(csv.DictReader(impact.output.splitlines()))
    first_order, total = errors(
        *(
            {row["parameter"]: float(row[column]) for row in rows}
            for column in ("share", "total_share")
        )
    )
    return [
        Figure(f"Optuna's PED-ANOVA, {count:,} x 12: seconds", peer.seconds),
        Figure("impact: seconds", impact.seconds),
        Figure("  times as long", impact.seconds / peer.seconds, at_most=0.7),
        Figure("  peak resident megabytes", impact.peak_megabytes, at_most=512),
        Figure("  largest error of share", first_order, at_most=0.05),
        Figure("  largest error of total_share", total, at_most=0.06),
    ]


def run(folder: Path) -> list[Figure]:
    small = searches.write(folder / "small.csv", searches.ishigami, 1000)
    large = searches.write(folder / "large.csv", searches.ishigami, 10_000)
    fanova = process(*OPTUNA, small, "fanova")
    first_order, total = errors(*[json.loads(fanova.output)] * 2)
    return [
        *against_ped_anova(small, 1000),
        *against_ped_anova(large, 10_000),
        Figure("Optuna's fANOVA, 1,000 x 12: seconds", fanova.seconds),
        Figure("  largest error, as first-order shares", first_order),
        Figure("  largest error, as total shares", total),
    ]
