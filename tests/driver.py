"""Plays a box with a policy. It needs only the standard library.

A box is a `Family`, or a real command on pins, in a window or in the virtual Pi. Its `watch()`
yields events as their JSON reads, and its `press()` answers the prompt that is open.
A policy is a function from an `ask` event to what to press.
"""

from collections import deque

MOST_PRESSES = 500


def plain(ask):
    """White if it is lit, or else the first button that is."""
    return "white" if "white" in ask["buttons"] else ask["buttons"][0]


def eager(ask):
    """Ends either game soon: claims every card, or questions nobody and accuses at once."""
    if ask["id"] == "setup":
        return "blue" if "blue" in ask["buttons"] else "white"
    if ask["id"] == "mimose.move":
        return ask["player"] if len(ask["buttons"]) == 3 else "white"
    return ask["buttons"][0]


def scripted(script, otherwise=plain):
    """Gives the words that `script` lists for each ask id, in turn, until they are used up."""
    plans = {ask_id: deque(words.split()) for ask_id, words in script.items()}
    return lambda ask: plan.popleft() if (plan := plans.get(ask["id"])) else otherwise(ask)


def at_random(chance, weights=None):
    """Any lit button. For an ask id in `weights`, only the words listed, and that often."""

    def choose(ask):
        odds = (weights or {}).get(ask["id"]) or dict.fromkeys(ask["buttons"], 1)
        lit = [word for word in odds if word in (*ask["buttons"], "me", "thief")]
        return chance.choices(lit, [odds[word] for word in lit])[0]

    return choose


def matches(sent, /, *kinds, **fields):
    """Whether an event has these fields, and is of one of these kinds if any is given."""
    return (not kinds or sent["event"] in kinds) and fields.items() <= sent.items()


def drive(box, policy=plain, *, until=None, **fields):
    """Plays as far as the first event that has these fields, or that `until` is true of.

    Returns that event, with its prompt still open if it is an `ask`. With neither, it plays
    until the box stops.
    """
    presses = 0
    for event in box.watch():
        if (fields and matches(event, **fields)) or (until and until(event)):
            return event
        if event["event"] == "ask":
            presses += 1
            assert presses <= MOST_PRESSES, f"a dead end at {event}"
            box.press(policy(event))
    if fields or until:
        raise AssertionError(f"the box stopped short of {fields or 'the goal'}")
    return None
