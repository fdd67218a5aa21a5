"""Runs the jobs of peers/SparkJobs.java on a local Spark."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import LAUNCHER, PEERS, process


@dataclass(frozen=True)
class Spark:
    """One JVM, in which each job is an application with an event log."""

    child: subprocess.Popen[str]
    folder: Path

    def run(self, job: str, settings: str, data: str = "files") -> tuple[float, Path]:
        """The job's seconds, and its log. Of two lines with one key, the later counts."""
        file = self.folder / "spark-defaults.conf"
        file.write_text(
            "spark.master local[2]\n"
            "spark.ui.enabled false\n"
            "spark.log.level WARN\n"
            "spark.driver.host 127.0.0.1\n"
            "spark.driver.bindAddress 127.0.0.1\n"
            "spark.eventLog.enabled true\n"
            "spark.eventLog.compress false\n"
            "spark.eventLog.rolling.enabled false\n"
            f"spark.eventLog.dir {self.folder.as_uri()}\n"
            f"spark.sql.warehouse.dir {self.folder.as_uri()}\n" + settings
        )
        assert self.child.stdin and self.child.stdout
        print(
            job, file, self.folder / data, sep="\t", file=self.child.stdin, flush=True
        )
        answer = self.child.stdout.readline().split()
        if not answer:
            sys.exit(f"{(self.folder / 'spark.log').read_text()[-3000:]}failed: {job}")
        return float(answer[0]), self.folder / answer[1]


@contextmanager
def started(folder: Path, heap: str) -> Iterator[Spark]:
    jars = f"{process(LAUNCHER, '--build-spark').output.strip()}/jars/*"
    process("javac", "-proc:none", "-cp", jars, "-d", folder, PEERS / "SparkJobs.java")
    opened = ("java.nio", "sun.nio.ch", "java.lang.invoke", "java.util")
    command = [
        "java",
        f"-Xms{heap}",
        f"-Xmx{heap}",
        "-XX:+UseSerialGC",
        # The optimising compiler would compete with these short jobs for the cores.
        "-XX:TieredStopAtLevel=1",
        *(f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in opened),
        *("-cp", f"{jars}{os.pathsep}{folder}", "SparkJobs"),
    ]
    with (
        (folder / "spark.log").open("a") as log,
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            cwd=folder,
            env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"},
        ) as child,
    ):
        yield Spark(child, folder)
