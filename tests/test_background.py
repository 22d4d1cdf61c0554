import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not Path("/proc/self/autogroup").exists(), reason="Linux's scheduler")
def test_a_detached_process_gives_way_with_its_whole_session():
    code = """
from sentiment_core.jobs.background import give_way
give_way()
print(open("/proc/self/autogroup").read())
"""
    said = subprocess.check_output([sys.executable, "-c", code], text=True, start_new_session=True)
    assert said.split()[-2:] == ["nice", "19"]
