"""Run the tests. Any arguments go to pytest."""

import os
import sys

import environment

environment.prepare("test")
os.chdir(environment.ROOT)
environment.run("-m", "pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:])
