"""Put this folder on PYTHONPATH and the unchanged command grows fingers.

It then obeys the FIFO named by FINGERS: `low PIN`, `high PIN` or `unplug` (the speaker).
With FLUSH_SOUND, SDL's disk driver is flushed all the time, so that a benchmark can time it.
"""

import os
import sys
import threading
import time


def obey(fifo):
    with open(fifo, "r+b", buffering=0) as orders:
        for order in orders:
            verb, *pin = order.decode().split()
            if verb == "unplug":
                pygame = sys.modules["pygame"]
                removed = pygame.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=False)
                pygame.event.post(removed)
            else:
                factory = sys.modules["gpiozero"].Device.pin_factory
                getattr(factory.pin(int(pin[0])), f"drive_{verb}")()


def flush_sound():
    import ctypes

    libc = ctypes.CDLL(None)
    while True:
        libc.fflush(None)
        time.sleep(0.0005)


if os.environ.pop("FLUSH_SOUND", None):
    threading.Thread(target=flush_sound, daemon=True).start()
if fifo := os.environ.pop("FINGERS", None):
    threading.Thread(target=obey, args=(fifo,), daemon=True).start()
