import time


def eventually(look, seconds=60):
    """For real processes and devices: the first true thing that `look` returns."""
    give_up = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return seen
