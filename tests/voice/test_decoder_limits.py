"""The decoder's process is ended when it takes too long or too much."""

import pytest

from companion.voice.preparing import Unusable, prepare


@pytest.mark.parametrize(
    "fault",
    [
        # This one never lets go of the interpreter's lock, as a hung decoder may not.
        "import ctypes; ctypes.PyDLL(None).sleep(30); raise ImportError",
        "bytearray(300_000_000); raise ImportError",
    ],
)
def test_a_decoder_that_hangs_or_swells_is_given_up_on(tmp_path, monkeypatch, fault):
    (tmp_path / "av.py").write_text(fault)
    if "sleep" in fault:
        shorten = "from companion.voice import preparing; preparing._TIME_LIMIT = 1"
        (tmp_path / "sitecustomize.py").write_text(shorten)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Unusable) as refused:
        prepare(tmp_path / "any.m4a", tmp_path / "clip.wav", is_name=True)
    assert refused.value.reason == "GAVE_UP"
