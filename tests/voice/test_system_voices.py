"""pyttsx3's own Windows and macOS drivers, over stand-ins for the two systems' speech services."""

import io
import math
import sys
import wave
from types import SimpleNamespace
from unittest.mock import MagicMock

import av
import pytest

from companion.voice import system_voices, worker
from companion.voice.clips import open_clip

TOKENS = "HKEY_LOCAL_MACHINE\\SOFTWARE\\Microsoft\\Speech\\Voices\\Tokens\\TTS_MS_"
DAVID, HAZEL = TOKENS + "EN-US_DAVID_11.0", TOKENS + "EN-GB_HAZEL_11.0"
HORTENSE, CAROLINE = TOKENS + "FR-FR_HORTENSE_11.0", TOKENS + "FR-CA_CAROLINE_11.0"
WINDOWS = {HAZEL: "809", DAVID: "409", CAROLINE: "C0C", HORTENSE: "40C"}
SAMANTHA, THOMAS = "com.apple.voice.compact.en-US.Samantha", "com.apple.voice.compact.fr-FR.Thomas"
AMELIE = "com.apple.voice.compact.fr-CA.Amelie"
MAC = {
    "com.apple.speech.synthesis.voice.Bells": "en_US",
    "com.apple.eloquence.fr-FR.Eddy": "fr_FR",
    "com.apple.voice.compact.en-GB.Daniel": "en_GB",
    "org.example.unlabelled": None,
    AMELIE: "fr_CA",
    SAMANTHA: "en_US",
    THOMAS: "fr_FR",
}


def write_a_second(path, form):
    tone = (round(9000 * math.sin(n / 9)) for n in range(22_050))
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(b"".join(each.to_bytes(2, "little", signed=True) for each in tone))
    sound.seek(0)
    with av.open(sound) as source, av.open(path, "w", format=form) as target:
        codec = "pcm_s16be" if form == "aiff" else "pcm_s16le"
        stream = target.add_stream(codec, rate=22_050, layout="mono")
        for frame in (*source.decode(audio=0), None):
            target.mux(stream.encode(frame))


def windows(installed, usual, spoken):
    def token(name):
        facts = {"Language": installed[name], "Gender": "Female", "Age": "Adult"}
        return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=facts.get)

    def create(kind):
        made = MagicMock(Voice=token(usual))
        made.GetVoices = lambda: list(map(token, installed))
        made.Open = lambda path, _mode: write_a_second(path, "wav")
        made.Speak = lambda text: spoken.append((text, made.Voice.Id))
        return made

    com = MagicMock()
    com.client.CreateObject = create
    return "sapi5", {"comtypes": com, "comtypes.client": com, "comtypes.gen": com, "pythoncom": com}


def mac(installed, usual, spoken):
    state = SimpleNamespace(voice=usual, running=False, waiting=[])

    class Object:
        @classmethod
        def alloc(cls):
            return cls()

        def shouldRun(self):  # noqa: N802
            state.waiting.pop(0)()
            return state.running

    def speak(text, path):
        spoken.append((text, state.voice))
        write_a_second(path, "aiff")
        state.waiting.append(lambda: state.driver.speechSynthesizer_didFinishSpeaking_(None, True))

    def start_loop(_delay, driver, *_):
        state.running = True
        state.waiting.insert(0, lambda: driver.onPumpFirst_(None))

    cocoa = MagicMock(NSObject=Object, PyObjCAppHelperRunLoopStopper=Object)
    Object.addRunLoopStopper_toRunLoop_ = Object.removeRunLoopStopperFromRunLoop_ = MagicMock()
    cocoa.python_method = cocoa.NSURL.fileURLWithPath_ = lambda same: same
    cocoa.super = lambda _class, instance: SimpleNamespace(init=lambda: instance)
    cocoa.NSTimer.scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_ = start_loop
    cocoa.AppHelper.stopEventLoop = lambda: setattr(state, "running", False)
    service = cocoa.NSSpeechSynthesizer
    service.availableVoices = lambda: list(installed)
    service.attributesForVoice_ = lambda name: {
        "VoiceIdentifier": name,
        "VoiceLocaleIdentifier": installed[name],
    }
    speaker = service.alloc().initWithVoice_(None)
    speaker.setDelegate_ = lambda driver: driver and setattr(state, "driver", driver)
    speaker.voice = lambda: state.voice
    speaker.setVoice_ = lambda name: setattr(state, "voice", name)
    speaker.startSpeakingString_toURL_ = speak
    modules = ("objc", "AppKit", "Foundation", "PyObjCTools", "PyObjCTools.AppHelper")
    return "nsss", dict.fromkeys(modules, cocoa)


@pytest.fixture
def laptop(monkeypatch):
    """Sets a system up, and gives the list of what it is asked to say, with each voice."""

    def set_up(system, installed, usual):
        spoken = []
        driver, modules = system(installed, usual, spoken)
        for name, module in modules.items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.delitem(sys.modules, f"pyttsx3.drivers.{driver}", raising=False)
        monkeypatch.setattr("pyttsx3.engine.default_engine_by_sys_platform", lambda: driver)
        return spoken

    return set_up


@pytest.mark.parametrize(
    ("system", "installed", "usual", "language", "voice"),
    [
        (windows, WINDOWS, DAVID, "fr", HORTENSE),
        (windows, WINDOWS, HORTENSE, "en-us", DAVID),
        (windows, WINDOWS, HAZEL, "en-us", HAZEL),
        (windows, {DAVID: "409", CAROLINE: "C0C"}, DAVID, "fr", CAROLINE),
        (mac, MAC, SAMANTHA, "fr", THOMAS),
        (mac, MAC, THOMAS, "en-us", SAMANTHA),
        (mac, MAC, AMELIE, "fr", AMELIE),
    ],
)
def test_names_are_said_in_a_voice_of_the_language(
    laptop, tmp_path, system, installed, usual, language, voice
):
    spoken = laptop(system, installed, usual)
    for name in ("Ysé", "Maximiliana"):
        worker.render(system_voices.save, name, language, tmp_path / f"{name}.wav")
        assert open_clip(tmp_path / f"{name}.wav").seconds == pytest.approx(1, abs=0.01)
    assert spoken == [("Ysé", voice), ("Maximiliana", voice)]


@pytest.mark.parametrize(
    ("system", "installed"), [(windows, {DAVID: "409"}), (mac, {SAMANTHA: "en_US"})]
)
def test_a_french_name_is_not_said_in_an_english_voice(laptop, tmp_path, system, installed):
    spoken = laptop(system, installed, *installed)
    with pytest.raises(ValueError, match="there is no voice 'fr'"):
        worker.render(system_voices.save, "Ysé", "fr", tmp_path / "name.wav")
    assert (spoken, list(tmp_path.glob("name*"))) == ([], [])
