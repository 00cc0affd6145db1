"""From switching on an empty box: two named children, every word heard, and a second a press.

A time is when the child can act, which is the end of the prompt, and it includes the stories.
The hands take no time. Each figure is the worst of several seeds.
"""

import functools
from random import Random

from companion.games import GAMES
from companion.games.mia_london.events import Card
from companion.table.buttons import FIVE, GREEN, RED, WHITE, YELLOW
from companion.table.events import Ask, Result
from tests.benchmarks import longest_talk
from tests.benchmarks.turns import LIBRARY, NAMED, NotingFamily, print_table
from tests.family import Family
from tests.listening import follow
from tests.transcripts.scenarios import FIRST_CHASE, FIRST_DECKS

SEEDS = range(1, 6)
TWO_CHILDREN = {"lobby.players": "red green", "lobby.rematch": "off"}
FIRST_CASES = {
    "mia": FIRST_DECKS | {"lobby.game": "red"},
    "mimose": FIRST_CHASE | {"lobby.game": "yellow"},
}


@functools.cache
def evenings(language, script):
    families = [NotingFamily(f"--language {language} --seed {n}", config=NAMED) for n in SEEDS]
    for family in families:
        follow(family, TWO_CHILDREN | dict(script))
    return families


def first_cases(language, *games):
    scripts = (tuple(FIRST_CASES[game].items()) for game in games or FIRST_CASES)
    return [family for script in scripts for family in evenings(language, script)]


def slowest(families, wanted):
    """Seconds to the end of the first prompt that is wanted."""
    return max(next(filter(wanted, family.turns)).t for family in families)


def first_card(families):
    return max(family.seen(Card)[0].t for family in families)


def is_a_move(turn):
    return turn.ask.id == "mimose.move"


def first_check(language):
    return slowest(first_cases(language, "mia"), lambda turn: "mia.check_hat" in turn.lines)


def first_fruit(language):
    return slowest(first_cases(language, "mimose"), lambda turn: "mimose.carry" in turn.lines)


def is_lost_at_random(family, chance):
    """Whether presses of any big button lose a first case of Mimose & Sam within three rounds."""
    family.press(YELLOW, RED, GREEN, WHITE, GREEN)
    while family.ask and not family.seen(Result):
        if [ask.id for ask in family.seen(Ask)].count("mimose.carry") > 3:
            break
        family.press(chance.choice(FIVE))
    family.pull_the_plug()
    return any(not result.winners for result in family.seen(Result))


def lost_at_random(games):
    return sum(is_lost_at_random(Family(f"--seed {seed}"), Random(seed)) for seed in range(games))


def knowing(language, game, modes, **script):
    """Red to `lobby.teach`, in each of those modes, as far as the first move or deal."""
    script |= {"lobby.game": game, "lobby.teach": "red", "mimose.move": "white off"}
    script |= {"mia.locked": "off", "mia.answer": "off"}
    scripts = (tuple((script | {"lobby.mode": mode}).items()) for mode in modes.split())
    return [family for each in scripts for family in evenings(language, each)]


def known_move(language):
    thieves = ({"lobby.thief": thief} for thief in ("red", "white"))
    return tuple(
        slowest(knowing(language, "yellow", "red yellow", **thief), is_a_move) for thief in thieves
    )


def known_card(language):
    return first_card(knowing(language, "red", "red yellow green blue"))


def most_new_rules(language):
    """The most declared rules, steps and slow lines that are first heard between two presses."""
    script, _ = LIBRARY.scripts(language)
    courses = [game.course for game in GAMES.values()]
    teaching = {each.id for course in courses for each in (*course.rules, *course.steps)}
    teaching |= {line for line, wordings in script.lines.items() if "@slow" in wordings[0]}
    news = []
    for family in first_cases(language):
        heard = set()
        for turn in family.turns:
            news.append(sorted(teaching & set(turn.lines) - heard))
            heard.update(turn.lines)
    return max(news, key=len)


def without_a_clip(language):
    script, _ = LIBRARY.scripts(language)
    return sum(not LIBRARY.clip(language, script.clip_name(each)) for each in script.sentences())


MEASURES = {
    "sentences with no clip, whose lengths are only estimated": without_a_clip,
    "Mia: the first answer is checked, s (target 100)": first_check,
    "Mimose: the thief's first fruit, s (75)": first_fruit,
    "they know Mimose: first move with a child as thief, the box (110)": known_move,
    "they know Mia: the first card in the slowest mode, s (110)": known_card,
    "new rules in one prompt (1)": lambda language: len(most_new_rules(language)),
}

if __name__ == "__main__":
    print_table(MEASURES)
    print("\nthe most new rules:", *most_new_rules("en"))
    print(
        "first cases lost to random presses within three rounds, of 200 (0):", lost_at_random(200)
    )
    longest_talk.report()
