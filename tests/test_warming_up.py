import subprocess
import sys

_IMPORTED_IN_THE_BACKGROUND = """
import sys, threading
from crosstopic_dashboard.warming_up import warm_up

start = threading.Thread.start
threading.Thread.start = lambda thread: waiting.append(thread)
waiting = []
warm_up()
threading.Thread.start, before = start, set(sys.modules)
for thread in waiting:
    thread.run()
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""


def test_the_background_imports_none_of_the_packages_that_the_first_page_does():
    run = subprocess.run(
        [sys.executable, "-c", _IMPORTED_IN_THE_BACKGROUND], capture_output=True, text=True, check=True
    )
    packages = set(run.stdout.split())
    assert "chardet" in packages  # so the background work did run
    assert not packages & {"crosstopic", "numpy", "pandas", "plotly", "scipy", "sklearn"}
