"""Run the tests. Any arguments go to pytest."""

import os
import sys

import environment

environment.prepare("test")
environment.prepare_page_checks()
os.chdir(environment.ROOT)
environment.run("-m", "pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:])
