"""One machine serves all the scenarios. Each starts the service itself, and undoes what it did."""

import contextlib

import pytest

from tests.virtual_pi.machine import Machine
from tests.virtual_pi.service import Service, watch_service


@pytest.fixture(scope="session")
def machines(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        booted = []

        def running():
            if not booted or booted[-1].process.poll() is not None:
                booted.append(stack.enter_context(Machine(tmp_path_factory.mktemp("pi"))))
                booted[-1].wait_for_boot()
            return booted[-1]

        yield running


@pytest.fixture
def pi(machines):
    """The machine, booted again if a scenario has switched it off."""
    return machines()


@pytest.fixture
def undo(pi):
    """Takes a shell script to run afterwards."""
    with contextlib.ExitStack() as stack:
        yield lambda script: stack.callback(pi.shell, script)


@pytest.fixture
def box(pi, undo):  # after `undo`, so that the service lets go of its devices first
    watch_service(pi)
    service = Service(pi)
    yield service
    if pi.process.poll() is None:
        service.stop()
        log = service.log()
        print(log, *service.events()[-30:], sep="\n")  # shown if the scenario failed
        assert "Traceback" not in log
