import subprocess
import sys

PROGRAM = """
import sys, wight
assert "wight.env" not in sys.modules
print(len(wight.env.env(players=3).possible_agents))
"""


def test_importing_wight_is_enough_and_loads_the_environment_only_when_it_is_used():
    assert subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True).stdout == "3\n"
