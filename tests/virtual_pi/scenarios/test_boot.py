"""What the installer left, with nothing changed. These come first, on a fresh boot."""

from companion import paths
from tests.virtual_pi.machine import until
from tests.virtual_pi.recording import SCRIPT, clip_of
from tests.virtual_pi.service import Service


def test_it_chimes_and_greets_with_no_network(pi):
    assert pi.shell("ls /sys/class/net") == "lo"
    greetings = [clip_of(sentence) for sentence in SCRIPT.fillings("box.hello")]
    assert until(lambda: pi.recording.gain_of(paths.EFFECTS / "chime.wav"))
    assert until(lambda: any(map(pi.recording.gain_of, greetings)))
    assert sum(bool(pi.recording.gain_of(clip)) for clip in greetings) == 1, "one wording only"
    assert Service(pi).fact("NRestarts") == "0"


def test_a_new_install_claims_the_buttons_and_no_lamp_pin(pi):
    assert Service(pi).claimed_pins() == dict.fromkeys(range(5, 11), "in")


def test_the_audio_thread_has_its_priority_inside_the_sandbox(pi):
    assert Service(pi).audio_thread_nice() < 0


def test_the_service_waits_for_its_settings_and_not_for_the_rest_of_the_boot(pi):
    after = set(Service(pi).fact("After").split())
    assert "boot-firmware.mount" in after
    assert not after & {"sysinit.target", "local-fs.target", "systemd-tmpfiles-setup.service"}
    assert "ordering cycle" not in pi.shell("journalctl --boot --output cat _PID=1")
