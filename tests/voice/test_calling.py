"""A child is called by name, inside the sentence."""

import shutil

import pytest

from companion import paths
from companion.table.buttons import BLUE, GREEN, RED, YELLOW
from companion.table.line import Line, naming
from companion.voice.library import Library
from companion.voice.script import Sentence

NAMES = '[names]\nred = "Léo"\ngreen = "Alice"\nyellow = "Emma"\n'


@pytest.fixture
def speech(play):
    def of(*lines, language="en", settings=NAMES):
        narrator = play(f"--language {language}", settings=settings).context.narrator
        return narrator.prepare(lines).speech()

    return of


@pytest.mark.parametrize(
    ("line", "english", "french"),
    [
        (naming("mia.winner", [RED]), "The winner is Léo!", "La victoire est pour Léo !"),
        (Line("lobby.joined_one", player=GREEN), "Alice is playing.", "Alice est dans la partie."),
        (Line("mimose.head_roll_quick", player=RED), "Your roll, Léo.", "À toi de lancer, Léo."),
        (naming("mia.winner", [BLUE]), "The winner is Blue!", "La victoire est pour le bleu !"),
        (
            naming("mia.right", [RED, GREEN]),
            "Léo and Alice had it right!",
            "Léo et Alice ont trouvé !",
        ),
        (
            naming("mia.waiting", [RED, YELLOW, BLUE]),
            "We are waiting for Léo, Emma and Blue.",
            "Il manque encore Léo, Emma et le bleu.",
        ),
    ],
)
def test_the_name_stands_where_the_colour_would(speech, line, english, french):
    assert (speech(line).text, speech(line, language="fr").text) == (english, french)


def test_the_name_is_a_clip_between_the_words_around_it(speech):
    clips = speech(naming("mia.right", [RED, GREEN])).clips
    assert [clip.parent.parent.name for clip in clips] == ["names", "voice", "names", "voice"]


def test_a_colour_that_is_the_button_to_press_stays_a_colour(speech):
    lines = Line("mimose.head_roll_quick", player=RED), Line("mimose.roll_how", player=RED)
    assert speech(*lines).text == "Your roll, Léo. Press red, and I roll the dice."
    assert "le rouge" in speech(Line("mimose.roll_short", player=RED), language="fr").text


def test_a_child_is_called_once_in_a_breath_and_again_when_the_turn_passes(speech):
    def said(player):
        return speech(
            Line("mimose.where_mover", player=RED), Line("mimose.roll_short", player=player)
        )

    assert said(RED).text == "Léo is moving. Press your colour to roll the dice."
    assert said(GREEN).text == "Léo is moving. Alice, press your colour to roll the dice."


@pytest.mark.parametrize(
    ("wording", "repeated"),
    [
        ("The winner is {player}!", "The winner is Léo!"),
        ("{player} wins!", "Léo wins!"),
        ("Bravo, {player}, you win!", "Bravo, Léo, you win!"),
        ("{player}, | you win!", "Léo, You win!"),
        ("{player}, you win!", "You win!"),
        ("You win, {player}!", "You win!"),
    ],
)
def test_a_repeated_name_is_dropped_only_if_the_sentence_can_do_without(
    speech, tmp_path, wording, repeated
):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / "en.toml").write_text(f'mia.winner_one = "{wording}"')
    said = speech(Line("mia.rank_for", player=RED), naming("mia.winner", [RED]))
    assert said.text == f"A new badge for Léo! {repeated}"


def test_with_no_names_a_sentence_is_one_clip(speech):
    said = speech(naming("mia.right", [RED, GREEN]), settings="")
    assert (said.text, len(said.clips)) == ("Red and Green had it right!", 1)


def test_an_owners_clip_that_was_recorded_in_one_piece_is_still_played(speech, tmp_path):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / "en.toml").write_text('mia.winner_one = "Three cheers for {player}!"')
    script, _ = Library(tmp_path).scripts("en")
    clip = tmp_path / "voice" / "en" / script.clip_name(Sentence("Three cheers for Red!"))
    clip.parent.mkdir(parents=True)
    shutil.copy(min((paths.SHIPPED_CLIPS / "en").iterdir()), clip)
    said = speech(naming("mia.winner", [RED]))
    assert (said.text, said.clips[-1]) == ("Léo. Three cheers for Red!", clip)
    assert speech(naming("mia.winner", [GREEN])).text == "Three cheers for Alice!"
