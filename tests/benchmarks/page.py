"""Times the real `companion page` to its first answer, beside a one-line site. Linux only."""

import compileall
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from statistics import median

from tests.benchmarks.speed import HERE, LAUNCHES, row
from tests.real_box import COMMAND

FLOOR = """
import bottle, waitress
bottle.route("/")(lambda: "Hello")
server = waitress.create_server(bottle.default_app(), host="127.0.0.1", port=0)
print(f"http://127.0.0.1:{server.effective_port}/", flush=True)
server.run()
"""
COMMANDS = {
    "page": [COMMAND, "page", "--port", "0", "--state", "state", "--config", "settings.toml"],
    "floor": [sys.executable, "-c", FLOOR],
}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def launch(command):
    """Seconds until the first page has been read, and megabytes in memory then."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.toml").write_bytes(
            (HERE / "../../config/companion.toml").read_bytes()
        )
        began = time.monotonic()
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                with DIRECT.open(server.stdout.readline().strip()) as answer:
                    answer.read()
                seconds = time.monotonic() - began
                status = Path(f"/proc/{server.pid}/status").read_text()
            finally:
                server.terminate()
    return seconds, int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def main():
    compileall.compile_dir(HERE.parents[1] / "companion", quiet=1)  # as installing does
    rounds = [[launch(command) for command in COMMANDS.values()] for _ in range(LAUNCHES)]
    each = list(zip(*rounds, strict=True))
    row("", *COMMANDS)
    row("launch to the first page, s", *(f"{median(s for s, _ in runs):.3f}" for runs in each))
    row("memory then, MB", *(f"{median(mb for _, mb in runs):.1f}" for runs in each))


if __name__ == "__main__":
    main()
