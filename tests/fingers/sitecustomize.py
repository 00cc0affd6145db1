"""Put this folder on PYTHONPATH and the unchanged command grows fingers.

It then obeys the FIFO named by FINGERS: `low PIN`, `high PIN` or `unplug` (the speaker).
With FLUSH_SOUND, SDL's disk driver is flushed all the time, so that a benchmark can time it.
With SOUND_CLOCK, it runs on sound_clock.py: `tap PIN` presses and `until T` waits by that clock.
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
            elif verb == "until":
                clock.sleep(float(pin[0]) - clock.now)
            elif verb == "tap":
                for level in ("low", "high"):
                    clock.sleep(0.2)
                    drive(pin[0], level)
            else:
                drive(pin[0], verb)


def drive(pin, level):
    factory = sys.modules["gpiozero"].Device.pin_factory
    getattr(factory.pin(int(pin)), f"drive_{level}")()


def flush_sound():
    import ctypes

    libc = ctypes.CDLL(None)
    while True:
        libc.fflush(None)
        time.sleep(0.0005)


if speeds := os.environ.pop("SOUND_CLOCK", None):
    from sound_clock import SoundClock

    clock = SoundClock(*map(float, speeds.split()))
    clock.install()
if os.environ.pop("FLUSH_SOUND", None):
    threading.Thread(target=flush_sound, daemon=True).start()
if fifo := os.environ.pop("FINGERS", None):
    threading.Thread(target=obey, args=(fifo,), daemon=True).start()
