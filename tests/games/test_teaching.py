"""A first game says every rule of the rulebook, and each colour is taught each role once."""

import re

import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Say
from tests.family import MIA, MIMOSE
from tests.listening import events, follow, says
from tests.transcripts.scenarios import chase

# Each rule, and a pattern that its English and its French wording must match.
ANY_GAME = {"there is a menu button": ("menu button pauses", "bouton du menu met")}
MIA_ALWAYS = {
    "all come twice but one": ("twice, except one", "deux fois, sauf une"),
    "most accessories wins": ("most right wins", "le plus a gagné"),
    "the lowest accessory breaks a tie": ("In a tie, the bow tie", "égalité, on regarde le nœud"),
}
MIA_CARDS = {
    "a booklet each": ("take one booklet", "prend un carnet"),
    "four decks, shuffled face down": (
        "four decks.*Shuffle each deck, face down",
        "quatre paquets.*face cachée",
    ),
    "one of each is hidden unseen": (
        "Without peeking, put one card",
        "Sans regarder, mets une carte",
    ),
    "the oldest turns, and plays too": (
        "oldest player turns.*plays too",
        "plus âgé retourne.*joue aussi",
    ),
    "cards go left to right": ("left to right", "de gauche à droite"),
    "later cards cover earlier ones": ("cover the old cards completely", "recouvrant bien"),
    "cards are face up": ("each card face up", "face visible"),
    "four, three, two and one piles": (
        "four piles.*three piles.*two piles.*one pile",
        "quatre piles.*trois piles.*deux piles.*seule pile",
    ),
    "booklets are closed in a deal": ("Booklets closed", "Carnets fermés"),
    "the hidden cards are turned in order": (
        "hat card out.*glasses card out.*moustache card out.*bow tie card out",
        "avec le chapeau.*avec les lunettes.*avec la moustache.*avec le nœud",
    ),
}
MIA_BOOKLET = {
    "the answer is found in secret": ("booklet, in secret", "en secret dans ton carnet"),
    "the left flap keeps it": ("left flap to keep", "rabat de gauche, et ferme"),
    "booklets are opened at the end": ("Open your booklets", "Ouvre ton carnet"),
}
MIA_BUTTONS = {
    "a button is a picture": (
        "Red is the first.*white is the last",
        "première image.*blanc, la dernière",
    )
}
MIA_EAR = {"a button is a card": ("Each card is a colour", "couleur d'un bouton")}
CHASE = {
    "the boards are set out": ("game board.*suspect board", "plateau de jeu.*plateau des suspects"),
    "pawns start at the centre": ("in the centre, with the thief", "au centre, avec le pion"),
    "fruit goes face down on the glasses": (
        "face down. Put one on each magnifying",
        "fruit sur chaque loupe",
    ),
    "suspects go face down on the houses": (
        "face down. Put one on each house",
        "suspect sur chaque maison",
    ),
    "the last token is the thief's secret": (
        "left over.*keep it secret",
        "reste un suspect.*garde le secret",
    ),
    "the thief needs four ripe fruits and the centre": (
        "to win, find four ripe fruits.*centre",
        "pour gagner, trouve quatre fruits mûrs.*centre",
    ),
    "the detectives seek one of sixteen": ("one of the sixteen", "un des seize"),
    "no diagonals": ("never diagonally", "jamais en diagonale"),
    "a move may be shorter": ("fewer spaces", "moins de cases"),
    "pawns pass and share spaces": ("share a space", "sur la même case"),
    "fruit is seen in secret and kept face down": (
        "peek at it, and keep it face down",
        "en secret, et garde-le face cachée",
    ),
    "picking up does not end a move": ("keep moving", "continuer ton chemin"),
    "some fruit is rotten": ("rotten, and does not count", "pourris"),
    "a young thief may keep fruit face up": ("young thief", "jeune voleur"),
    "the head shares the dice and moves first": (
        "shares out the three dice, and moves first|share the three dice between",
        "distribue les trois dés, et avance en premier|partages les trois dés",
    ),
    "every pawn gets a die": ("at least one die", "au moins un dé"),
    "a house clears a suspect": (
        "house, turn its token over. Cover",
        "maison, retourne le suspect. Pour l'éliminer",
    ),
    "its token is discarded": ("token away", "de côté"),
    "an empty glass gives a question": ("glass with no fruit", "loupe sans fruit"),
    "the thief tells the truth": ("[Tt]ell the truth", "[Dd]is la vérité"),
    "an answer rules suspects out": ("says yes! Cover everyone", "a dit oui ! Élimine"),
    "accusing is done at the centre": (
        "who the thief is, go to the centre",
        "qui est le voleur, va au centre",
    ),
    "a wrong accusation loses": ("wrong, the thief wins", "trompes, c'est le voleur qui gagne"),
}
SEVERAL_DETECTIVES = {
    "players sit in button order": ("same order as my buttons", "ordre de mes boutons"),
    "the head passes clockwise": ("clockwise", "sur ta gauche"),
}
LONE_DETECTIVE = {"a lone detective has two pawns": ("two pawns", "deux pions")}
REAL_DICE = {"dice are added up": ("Add up your dice", "Additionne tes dés")}
CAUGHT = chase("caught", pawns=2, detours="thief")

FIRST_GAMES = {
    MIA + "red,green --mode booklet": MIA_ALWAYS | MIA_CARDS | MIA_BOOKLET,
    MIA + "red,green --mode buttons": MIA_ALWAYS | MIA_CARDS | MIA_BUTTONS,
    MIA + "red,green --mode by-ear": MIA_ALWAYS | MIA_EAR,
    MIA + "red,green --mode career": MIA_ALWAYS | MIA_EAR,
    MIMOSE + "red,green,blue": CHASE | SEVERAL_DETECTIVES,
    MIMOSE + "red,green": CHASE | LONE_DETECTIVE,
    MIMOSE + "red,green,blue --mode real-dice": CHASE | SEVERAL_DETECTIVES | REAL_DICE,
    MIMOSE + "red,green --mode real-dice": CHASE | LONE_DETECTIVE | REAL_DICE,
}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("flags", FIRST_GAMES)
def test_a_first_game_says_every_rule(play, flags, language):
    said = follow(play(f"{flags} --language {language}"), CAUGHT)
    rules = ANY_GAME | FIRST_GAMES[flags]
    unsaid = [rule for rule, words in rules.items() if not re.search(words[language == "fr"], said)]
    assert unsaid == []


def test_each_colour_is_taught_each_role_the_first_time_that_it_has_it(play, state):
    def taught(thief, players="red,green,blue"):
        said = follow(play(f"{MIMOSE}{players} --thief {thief}", state=state), CAUGHT)
        lines = ("box.menu", "mimose.setup_board", "mimose.goal", "mimose.tip_house")
        return [line.rpartition(".")[2] for line in lines if says(said, line)]

    assert taught("red") == ["menu", "setup_board", "goal", "tip_house"]
    assert taught("red") == []
    assert taught("green") == ["goal", "tip_house"]
    assert taught("blue") == ["goal"]
    assert taught("green") == []
    assert taught("red", "red,yellow,green") == ["menu", "tip_house"]


def test_a_new_turner_practises_with_no_card_events(play, state):
    def practises(turner, *first):
        family = play(MIA + "red,green", state=state).press(*first).go_to("mia.turner")
        said = family.press(turner).go_to("mia.ready").heard()
        assert events(family, "card") == []
        follow(family, {})
        return "Pile four. Cover pile one. Cover pile two." in said

    assert [practises(RED), practises(RED, GREEN), practises(GREEN, GREEN)] == [True, False, True]
    assert play(MIA + "red,green", state=state).press(WHITE).ask.id == "mia.ready"


def test_a_lesson_that_a_pause_cuts_short_is_given_again(play):
    family = play(MIA + "red --mode by-ear", steps=True).go_to("lesson")
    lesson = family.seen(Say)[-1].text
    family.tap(MENU)
    assert family.press(WHITE).heard().endswith(lesson)


def test_white_skips_the_story_and_nothing_else(play):
    family = play(MIA + "red")
    family.advance(2)
    family.tap(WHITE)
    assert (family.ask.id, family.now < 3) == ("setup", True)
    assert says(family.heard(), "mia.setup_booklets")


@pytest.mark.parametrize("flags", [MIA + "blue", MIA + "blue --mode career", MIMOSE + "red,blue"])
def test_a_french_child_is_never_vous(play, flags):
    said = follow(play(flags + " --language fr"), CAUGHT)
    assert re.findall(r"(?i)\b(?:vous|votre|vos|\w{3,}ez)\b", said) == []


def test_skipping_the_steps_keeps_the_lessons_and_survives_a_restart(play, state):
    family = play(MIMOSE + "red,yellow", state=state, steps=True).press(BLUE, RED)
    assert says(family.heard(), "mimose.tip_rotten")
    family = play("--resume", state=state, steps=True).press(WHITE, YELLOW)
    assert "lesson" not in {ask.id for ask in family.seen(Ask)}
