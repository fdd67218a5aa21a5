"""What each of the launcher's Java options is worth, on work that it is meant for."""

from pathlib import Path

import published
import searches
from measure import Figure, in_turn, ours

# For each command, the JAVA_OPTS that undo one of the launcher's choices.
UNDONE = {
    "impact, 100 runs": {
        "the class archive": "-XX:SharedArchiveFile=",
        "leaving the interpreter sooner": "-XX:Tier3InvocationThreshold=200 -XX:Tier3BackEdgeThreshold=60000",
    },
    "impact, 10,000 runs": {
        "unprofiled code": "-XX:+C1ProfileBranches -XX:+C1ProfileCalls",
        "optimising only the hottest code": "-XX:Tier4InvocationThreshold=5000"
        " -XX:Tier4CompileThreshold=15000 -XX:Tier4BackEdgeThreshold=40000",
        "inlining less": "-XX:InlineSmallCode=2500",
    },
    "report on the paper's traces": {
        "leaving out the optimising compiler": "-XX:TieredStopAtLevel=4"
        " -XX:+UnlockDiagnosticVMOptions -XX:-C1ProfileBranches -XX:-C1ProfileCalls"
        " -XX:Tier4InvocationThreshold=60000 -XX:Tier4CompileThreshold=200000"
        " -XX:Tier4BackEdgeThreshold=500000 -XX:InlineSmallCode=400",
        "the choice of collector": "-XX:+UseG1GC",
        "huge pages": "-XX:-UseTransparentHugePages",
    },
}


def run(folder: Path) -> list[Figure]:
    small = searches.write(folder / "small.csv", searches.ishigami, 100)
    large = searches.write(folder / "large.csv", searches.ishigami, 10_000)
    commands = (
        (ours("impact", small), 9),
        (ours("impact", large), 5),
        (ours("report", published.path("dml/traces"), "-o", folder / "page.html"), 3),
    )
    figures = []
    for (work, undone), (command, times) in zip(UNDONE.items(), commands, strict=True):
        usual, *others = in_turn(
            command,
            *(("env", f"JAVA_OPTS={options}", *command) for options in undone.values()),
            times=times,
        )
        figures += [
            Figure(f"{work}: seconds", usual.seconds),
            Figure("  peak resident megabytes", usual.peak_megabytes),
        ]
        for choice, other in zip(undone, others, strict=True):
            figures += [
                Figure(
                    f"  times as long without {choice}", other.seconds / usual.seconds
                ),
                Figure("    peak resident megabytes", other.peak_megabytes),
            ]
    return figures
