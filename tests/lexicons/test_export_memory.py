import io
import subprocess
import sys

import pytest

from support import random_words

MEGABYTES_GROWN = r"""
import os, re, sys, wordindex, wordindex._lexicons.list_order

def peak():
    return int(re.search(r"VmHWM:\s*(\d+)", open("/proc/self/status").read())[1]) / 1024

index = wordindex.connect(sys.argv[1])
index.lexicons()
before = peak()
index.lexicon().export(open(os.devnull, "w"), format="jsonl")
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="memory tests: they read /proc")
def test_an_export_does_not_hold_the_list_in_memory(index, location):
    rows = "".join(f"{word},{'a long definition ' * 30}\n" for word in dict.fromkeys(random_words(110_000)))
    assert len(rows) > 45e6
    index.import_lexicon(io.BytesIO(f"word,definition\n{rows}".encode()), "long")
    assert float(subprocess.check_output([sys.executable, "-c", MEGABYTES_GROWN, location])) < 32
