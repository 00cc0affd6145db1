"""The two programs that the box is measured beside: `baselines.py floor|recipe BUFFER`.

The floor only imports the libraries, makes the eleven devices and plays a sound on a press.
The recipe is the usual way: pyttsx3 speaks, then the program sleeps. Its speech goes through the
same mixer, in place of `aplay`, so that it can be timed in the same way.
"""

import os
import sys
import threading
import time

import gpiozero
import pygame

EFFECTS = os.path.join(os.path.dirname(__file__), "..", "..", "sounds", "effects")

buttons = [gpiozero.Button(pin) for pin in (5, 6, 7, 8, 9, 10)]
lamps = [gpiozero.LED(pin) for pin in (11, 12, 13, 17, 25)]
pygame.mixer.init(48_000, -16, 1, int(sys.argv[2]), allowedchanges=0)
tick = pygame.Sound(os.path.join(EFFECTS, "tick.wav"))
red, white = buttons[0], buttons[4]


def floor():
    def deal():
        first = time.monotonic() + 2
        for card in range(9):
            time.sleep(first + 2 * card - time.monotonic())
            tick.play()

    tick.play()
    white.when_pressed = lambda: tick.play()
    red.wait_for_press()
    deal()


def recipe():
    import pyttsx3

    engine, finished = pyttsx3.init(), threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())

    def say(text):
        finished.clear()
        engine.save_to_file(text, "said.wav")
        engine.runAndWait()
        finished.wait(5)
        sound = pygame.Sound("said.wav")
        sound.play()
        time.sleep(sound.get_length())

    pressed = threading.Event()
    white.when_pressed = red.when_pressed = pressed.set
    say("Hello")
    while pressed.wait() and not red.is_pressed:
        pressed.clear()
        say("Thief")
    time.sleep(2)
    for _ in range(9):
        say("Next")
        time.sleep(2)


{"floor": floor, "recipe": recipe}[sys.argv[1]]()
time.sleep(600)
