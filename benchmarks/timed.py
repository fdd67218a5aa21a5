"""Runs a command, and writes its seconds, CPU seconds and peak megabytes as the last line of stderr.

It is a process of its own because a child's peak memory starts from its parent's.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds = time.perf_counter() - start
# Linux counts in kibibytes, and macOS in bytes.
peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(f"\n{seconds} {usage.ru_utime + usage.ru_stime} {peak / 1e6}", file=sys.stderr)
sys.exit(status != 0)
