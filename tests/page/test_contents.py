import io
import re

import pytest
import soundfile

from companion.family import MOST_CHILDREN, RECORDS
from companion.family.casebook_progress import CasebookProgress
from companion.family.records import Records
from companion.page import app
from companion.page.wording import LANGUAGES, Words
from companion.store import Store
from companion.table.buttons import COLOURS
from companion.voice.clips import LOUDNESS
from companion.voice.preparing import REFUSALS
from tests.page.site import hum, seconds_of


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_same_keys_and_slots(language):
    def slots(words):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in words.known.items()}

    assert slots(Words(language)) == slots(Words("en"))


def test_every_fault_of_decoding_has_words():
    worded = {
        key.split(".")[2] for key in Words("en").known if key.startswith("refused.recording.")
    }
    assert worded == REFUSALS.keys() - {"NOT_SAVED", "UNREADABLE"}  # the page calls those "disk"


def test_each_part_is_under_150_kb_with_both_stories_told_and_the_most_children(site):
    books = {"mia-london": CasebookProgress(12, sides=3), "mimose-sam": CasebookProgress(12)}
    Store(site.state).save(RECORDS, Records(casebooks=books))
    for number in range(MOST_CHILDREN):
        site.add(f"Cousin {number}", COLOURS[number % len(COLOURS)])
    answers = {part.name: site.get(f"/{part.name}") for part in app.PARTS}
    assert all(each.status == 200 and len(each.body) < 150_000 for each in answers.values())
    assert "And 3 more cases." in answers["casebook"].text


def test_a_language_of_the_owners_is_offered_and_gets_the_english_page(site):
    (lines := site.config.parent / "lines").mkdir()
    (lines / "de.toml").write_text('[box]\nhello = "Hallo!"\n')
    site.choose("language", "de")
    page = site.get("/box")
    assert b'value="de" checked' in page.body
    assert "Loudest" in page.text


def test_a_recording_from_the_page_wins_over_the_cards_until_it_is_removed(site):
    (recordings := site.config.parent / "recordings").mkdir()
    (recordings / "box.hello.wav").write_bytes(hum(1))
    assert "the recording on its card" in site.get("/box").text
    site.upload("/recordings/box.hello", hum(3))
    assert seconds_of(site.get("/hear/box.hello").body) == pytest.approx(3.2, abs=0.3)
    site.post("/recordings/box.hello/remove")
    assert seconds_of(site.get("/hear/box.hello").body) == pytest.approx(1.2, abs=0.3)


def test_renaming_a_child_tells_that_the_recording_is_still_used(site):
    site.name("red", "Léa")
    site.upload("/recordings/red", hum(1))
    answer = site.post("/children/red/name", value="Tom", was="Léa")
    assert "still uses your recording" in site.get(answer.headers["Location"]).text


def test_what_is_played_is_the_recording_at_the_boxs_level(site):
    site.upload("/recordings/box.hello", hum(2))
    samples, rate = soundfile.read(io.BytesIO(site.get("/hear/box.hello").body))
    second = samples[rate // 2 :][:rate]
    rises = ((second[:-1] < 0) & (second[1:] >= 0)).sum()
    assert rises == pytest.approx(255, abs=2)  # the pitch of the hum
    assert second.std() == pytest.approx(LOUDNESS, rel=0.3)
