"""Run wordindex from this clone: python3 scripts/run.py best etaenhs"""

import sys

import environment

environment.prepare(*["server"] * ("serve" in sys.argv))
environment.run("-m", "wordindex", *sys.argv[1:])
