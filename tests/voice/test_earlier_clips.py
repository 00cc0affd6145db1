import shutil

import pytest

from companion import paths
from tests.family import MIMOSE

WORDING = '[mimose]\nthief_is = "Mimose a un suspect en plus !"\n'
RELEASED_NAME = "d8ec6f0f7c4a0c6b.ogg"  # when only "suspect" was respelled


@pytest.mark.parametrize(
    ("pronounce", "is_heard"), [("", True), ('[pronounce]\nMimose = "Mimosa"', False)]
)
def test_an_owners_clip_yields_only_to_their_own_respelling(tmp_path, play, pronounce, is_heard):
    clip = tmp_path / "voice" / "fr" / RELEASED_NAME
    clip.parent.mkdir(parents=True)
    shutil.copy(min((paths.SHIPPED_CLIPS / "fr").glob("*.ogg")), clip)
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / "fr.toml").write_text(WORDING + pronounce, encoding="utf-8")
    family = play(MIMOSE + "red,green", settings='language = "fr"')
    clips, speak = [], family.room.speak
    family.room.speak = lambda speech: (clips.extend(speech.clips), speak(speech))
    assert "Mimose a un suspect en plus !" in family.heard()
    assert (clip in clips) == is_heard
