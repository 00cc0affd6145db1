"""Seconds of talk in a round of three-player Mimose & Sam, from the shipped clips' lengths."""

from random import Random
from statistics import mean

from companion.table.buttons import RED, WHITE
from companion.table.events import Say
from tests.family import MIMOSE, Family


def rounds(language, seed, count):
    family = Family(f"{MIMOSE}red,green,blue --language {language} --seed {seed}")
    chance, talk = Random(seed), []
    family.go_to("mimose.roll")
    while len(talk) < count:
        first = len(family.seen(Say)) - 1
        family.press(RED)
        while (family.ask.id, family.ask.player) != ("mimose.roll", RED):
            family.press(
                WHITE if WHITE in family.ask.buttons else chance.choice(family.ask.buttons)
            )
        talk.append(sum(say.seconds for say in family.seen(Say)[first:-1]))
    family.pull_the_plug()
    return talk


if __name__ == "__main__":
    print("\ntalk in a round   first round   from the third: mean, longest")
    for language in ("en", "fr"):
        games = [rounds(language, seed, 12) for seed in range(30)]
        first = mean(game[0] for game in games)
        later = [seconds for game in games for seconds in game[2:]]
        print(f"{language:<18}{first:<14.1f}{mean(later):.1f}, {max(later):.1f}")
