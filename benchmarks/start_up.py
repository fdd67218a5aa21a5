"""impact on a small table, against the last release, and against Python only importing its libraries."""

import sys
from pathlib import Path

import last_release
import searches
from measure import Figure, in_turn, ours, plain


def run(folder: Path) -> list[Figure]:
    table = searches.write(folder / "trials.csv", searches.ishigami, 100)
    impact, jar, before, imports = in_turn(
        ours("impact", table),
        plain("impact", table),
        last_release.command("impact", table),
        (sys.executable, "-c", "import optuna, pandas, sklearn.ensemble"),
        times=9,
    )
    return [
        Figure(
            "importing optuna, pandas and sklearn.ensemble: seconds", imports.seconds
        ),
        Figure("the last release, 100 x 12: seconds", before.seconds),
        Figure("impact: seconds", impact.seconds),
        Figure(
            "  times as long as the last release",
            impact.seconds / before.seconds,
            at_most=1,
        ),
        Figure("  the same under java -jar", jar.seconds / before.seconds),
        Figure(
            "  times as long as the imports",
            impact.seconds / imports.seconds,
            at_most=1,
        ),
    ]
