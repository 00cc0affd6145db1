import pytest

from tests.transcripts.scenarios import HERE, LANGUAGES, SCENARIOS, transcript


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SCENARIOS)
def test_the_box_says_what_is_committed(play, name, language):
    """After a change to the script, run `make transcripts` and read the diff."""
    committed = (HERE / language / f"{name}.txt").read_text("utf-8")
    assert transcript(name, language, play).splitlines() == committed.splitlines()
