import os
import sys

from tests.benchmarks.load import scale, speed, writes

PARTS = {
    "throughput": speed.throughput,
    "latency": speed.latency,
    "writes": writes.costs,
    "limits": writes.limits,
    "scale": scale.scale,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no such part: {', '.join(sorted(unknown))}; choose from {', '.join(PARTS)}")
met = []
for name in sys.argv[1:] or PARTS:
    print(f"{name} ({os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f})", flush=True)
    for line, ok in PARTS[name]():
        print(f"  {'' if ok is None else 'ok' if ok else 'MISSED':6} {line}", flush=True)
        met.append(ok is not False)
sys.exit(not all(met))
