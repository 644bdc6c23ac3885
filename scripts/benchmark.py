"""Run the benchmarks. Any arguments go to benchmarks/run.py."""

import sys

import environment

environment.prepare("benchmark")
environment.run(str(environment.ROOT / "benchmarks" / "run.py"), *sys.argv[1:])
