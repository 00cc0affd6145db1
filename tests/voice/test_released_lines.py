"""Files of lines that were written for a release, under today's script and a rewritten one."""

import re
import tomllib

import pytest
from msgspec.structs import replace

from companion import paths
from companion.cli import main
from companion.voice.library import Library
from companion.voice.own_lines import released, reworded
from companion.voice.script import PLACEHOLDER, Script
from tests.family import MIA, MIMOSE
from tests.listening import follow
from tests.released.record import RELEASES, files_of, record

every_release = pytest.mark.parametrize("release", RELEASES)
both_languages = pytest.mark.parametrize("language", ["en", "fr"])


def full_copy(release, language):
    return "\n".join(file.read_text(encoding="utf-8") for file in files_of(release, language))


def script_of(release, language):
    texts = (file.read_text(encoding="utf-8") for file in files_of(release, language))
    return Script.from_files(map(tomllib.loads, texts))


def edited(script):
    """Every line, with a word of the owner's."""
    return "".join(f'{line} = """{said[0]} Ahoy!"""\n' for line, said in script.lines.items())


def rewritten(script):
    """A later script: of each three lines one is retired, one loses its slots, one is reworded."""
    lines = {"box.brand_new": ("Brand new.",)}
    for number, (line, wordings) in enumerate(script.lines.items()):
        if number % 3:
            slots = [slot[0] for slot in PLACEHOLDER.finditer(" ".join(wordings))]
            lines[line] = (" ".join(["New words.", *(slots if number % 3 == 1 else [])]),)
    slots = {name: dict.fromkeys(words, "new") for name, words in script.slots.items()}
    voice = replace(script.voice, speed=0.7)
    return Script(voice, {}, {"new": "nu"}, slots, lines)


def clips(script):
    return [script.clip_name(sentence) for sentence in script.sentences()]


@pytest.fixture
def own(tmp_path):
    def write(text, language="en"):
        path = tmp_path / "lines" / f"{language}.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def doctor(tmp_path, state, capsys):
    def doctor(*flags):
        config = tmp_path / "companion.toml"
        config.touch()
        main(["doctor", "--config", str(config), "--state", str(state), *flags])
        return capsys.readouterr().out

    return doctor


def all_that_is_said(play, language):
    games = [MIA + "red,green --mode buttons", MIA + "red", MIMOSE + "red,green"]
    moves = {"mimose.move": "white white wait thief me"}
    return [follow(play(f"{game} --language {language}", settings=""), moves) for game in games]


def test_the_record_is_that_of_the_releases():
    assert {"e608a0a", "e0175da"} <= set(RELEASES)
    assert paths.RELEASED_LINES.read_text(encoding="utf-8") == record()


@every_release
@both_languages
def test_an_untouched_copy_follows_todays_script(play, own, caplog, release, language):
    shipped = all_that_is_said(play, language)
    own(full_copy(release, language), language)
    assert all_that_is_said(play, language) == shipped
    assert caplog.messages == []


@every_release
@both_languages
def test_an_untouched_copy_follows_a_rewritten_script(own, release, language):
    later = rewritten(script_of(release, language))
    path = own(full_copy(release, language).replace("'", "’"), language)
    script, problems, unused, updated = reworded(later, path, released(), language=language)
    assert (script.lines, clips(script), problems, unused) == (later.lines, clips(later), [], ())
    assert set(updated) == later.lines.keys() - {"box.brand_new"}


@every_release
@both_languages
@pytest.mark.parametrize("with_the_copy", [False, True])
@pytest.mark.parametrize("when", ["today", "later"])
def test_every_edited_line_is_used_or_named(own, tmp_path, release, language, with_the_copy, when):
    old = script_of(release, language)
    shipped = rewritten(old) if when == "later" else Library(tmp_path).shipped(language)
    path = own(edited(old) + full_copy(release, language) * with_the_copy, language)
    script, problems, unused, _ = reworded(shipped, path, released(), language=language)
    used = {line for line, wordings in script.lines.items() if "Ahoy!" in wordings[0]}
    named = {re.search("'(.+?)' is no longer used", each.message)[1] for each in unused}
    assert (used | named, used & named, problems) == (old.lines.keys(), set(), [])
    assert len(used) > len(old.lines) / 4
    for line in used:
        given = {slot for slot, _ in PLACEHOLDER.findall(" ".join(shipped.lines[line]))}
        assert {slot for slot, _ in PLACEHOLDER.findall(script.lines[line][0])} <= given
    assert not [each for each in script.sentences() if re.search("[@{]", each.text)]


@every_release
def test_a_whole_translation_is_heard_with_no_mistake_announced(play, own, release):
    own(edited(script_of(release, "en")), "de")
    for said in all_that_is_said(play, "de"):
        assert "Ahoy!" in said
        assert not said.has("notice.script")


def test_a_translation_keeps_the_voice_that_it_copied(own):
    later = rewritten(script_of("e0175da", "en"))
    path = own(full_copy("e0175da", "en"), "de")
    script, *_ = reworded(later, path, released(), language="en", translation=True)
    assert (script.voice.speed, script.voices["thief"]["kokoro"]) == (0.95, "am_puck")


def test_a_retired_table_serves_if_the_owner_has_it_and_is_named_if_not(own):
    old = script_of("e0175da", "en")
    slots = {name: words for name, words in old.slots.items() if name != "mia.deck"}
    lines = {"mia.ready": ("{accessory}!",)}
    later = replace(old, slots=slots, lines=lines)
    mine = 'mia.ready = "Grab the {accessory:deck}."\n'

    script, *_ = reworded(later, own(mine + full_copy("e0175da", "en")), released(), language="en")
    assert "Grab the hats." in [each.text for each in script.sentences()]
    _, problems, [unused], _ = reworded(later, own(mine), released(), language="en")
    assert (problems, "[slots.deck] is gone" in unused.message) == ([], True)
    _, _, [unused], _ = reworded(later, own('slots.deck.hat = "caps"'), released(), language="en")
    assert "'slots.deck.hat' is no longer used" in unused.message


def test_doctor_names_every_unused_line_in_any_language(own, doctor, monkeypatch):
    old = script_of("e0175da", "fr")
    monkeypatch.setattr("companion.voice.library._shipped", lambda _: rewritten(old))
    own(edited(old), "fr")
    shown = doctor()
    for number, line in list(enumerate(old.lines, 1))[::3]:
        assert f"fr.toml, line {number}: '{line}' is no longer used" in shown
    assert "MEND lines" not in shown


@every_release
def test_doctor_writes_out_what_is_left_to_translate(own, doctor, tmp_path, release):
    begun = 'box.sorry = "Oje!"\nslots.player.red = "Rot"\n' + full_copy(release, "en")
    own(begun, "de")
    assert "--untranslated --language de" in doctor()
    rest = doctor("--untranslated", "--language", "de")
    tables = tomllib.loads(rest)
    assert ("sorry" in tables["box"], "goodbye" in tables["box"]) == (False, True)
    assert list(tables["slots"]["player"]) == ["yellow", "green", "blue"]

    own(begun + re.sub(r'"(\]?)\n', r' ja"\1\n', rest), "de")
    assert Library(tmp_path).rewording("de").problems == []
    assert tomllib.loads(doctor("--untranslated", "--language", "de")) == {}


def test_a_line_may_use_a_table_that_was_once_shared(own):
    old = script_of("e0175da", "en")
    path = own('lobby.joined_one = "The {player:seat} one."\nslots.seat.red = "ruby"')
    script, problems, unused, _ = reworded(old, path, released(), language="en")
    said = {each.text for each in script.fillings("lobby.joined_one")}
    assert ({"The ruby one.", "The blue one."} <= said, problems, unused) == (True, [], ())
