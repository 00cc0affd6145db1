import json
import subprocess

import pytest

from tests.real_box import COMMAND


@pytest.fixture
def companion():
    def run(arguments, *more, lines=""):
        command = [COMMAND, *arguments.split(), *more]
        done = subprocess.run(command, input=lines, capture_output=True, text=True, check=False)
        assert "Traceback" not in done.stderr
        if arguments.startswith("simulate"):
            done.events = [json.loads(line) for line in done.stdout.splitlines()]
            done.asks = [event for event in done.events if event["event"] == "ask"]
        return done

    return run
