"""The last release, from this repository's history, for a benchmark to be held against."""

from measure import LAUNCHER, process

COMMIT = "3a03f35"


def command(*arguments: object) -> tuple[object, ...]:
    """A command of that release. Its launcher builds now, the first time."""
    checkout = LAUNCHER.parent / "target" / f"release-{COMMIT}"
    if not checkout.exists():
        process("git", "clone", "--quiet", "--no-checkout", LAUNCHER.parent, checkout)
    process("git", "-C", checkout, "checkout", "--quiet", COMMIT)
    process(checkout / "tunelens", "--version")
    return (checkout / "tunelens", *arguments, "-q")
