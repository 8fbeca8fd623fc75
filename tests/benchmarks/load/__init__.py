"""The real bot process under load, against the stand-in. It reads /proc, so it needs Linux.

python -m tests.benchmarks.load [throughput] [latency] [writes] [limits] [scale]
"""
