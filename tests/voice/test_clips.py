import wave

import pytest
import soundfile

from companion import paths
from companion.voice.clips import open_clip


def test_a_clip_that_is_cut_short_anywhere_is_refused(tmp_path):
    with wave.open(str(tmp_path / "whole.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(4000))
    assert open_clip(tmp_path / "whole.wav").seconds == 0.25
    for whole in (tmp_path / "whole.wav", min((paths.SHIPPED_CLIPS / "en").glob("*.ogg"))):
        sound, cut = whole.read_bytes(), tmp_path / f"cut{whole.suffix}"
        assert open_clip(whole)
        assert open_clip(cut) is None
        for length in (*range(0, len(sound), 37), len(sound) - 1):
            cut.write_bytes(sound[:length])
            assert open_clip(cut) is None, length


@pytest.mark.parametrize("codec", ["OPUS", "VORBIS"])
def test_an_ogg_clips_length_is_that_of_its_sound(tmp_path, codec):
    soundfile.write(tmp_path / "clip.ogg", [0.1] * 60_000, 24_000, subtype=codec)
    assert open_clip(tmp_path / "clip.ogg").seconds == 2.5
