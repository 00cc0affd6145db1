"""Puts the shipped clips through Whisper, clean and under babble, beside espeak-ng as a baseline.

Every sentence with a number, a colour, yes or no is heard clean, and the misheard ones are
listed. The figures come from a fixed random sample of all the sentences.
"""

import argparse
import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path
from random import Random

import jiwer
import numpy as np
import soundfile
import torch
from msgspec.structs import replace
from num2words import num2words
from phonemizer.backend import EspeakBackend
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from companion.studio.kokoro import Kokoro
from companion.studio.mastering import master
from companion.voice.library import Library
from companion.voice.pronunciation import listed_names, name_file

RATE = 16_000
SAMPLE, CAST_SAMPLE = 150, 25
CALLS = 12  # names in one of Whisper's windows, which costs 30 s whatever it holds
NARRATORS = {"narrator", "slow"}
PARTS = ("narrator", "cast", "cast-baseline", "names", "babble", "espeak-ng", "key-words", "demo")
CACHE = Path("build/heard.jsonl")
KEY_WORDS = {
    "en": "red yellow green blue white yes no",
    "fr": "rouge jaune vert verte bleu bleue blanc blanche oui non première deuxième troisième "
    "quatrième cinquième",
}
SPELLINGS = {
    "colour": "color",
    "centre": "center",
    "moustache": "mustache",
    "bowtie": "bow tie",
    "œ": "oe",
}


def load(path):
    samples, rate = soundfile.read(path, dtype="float32")
    return resample_poly(samples, RATE, rate)


def espeak(text, voice):
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["espeak-ng", "-v", voice, "-s", "160", "-w", file.name, text], check=True)
        return load(file.name)


def with_babble(speech, others, chance):
    """Six other talkers at once, together 5 dB below the speech."""
    talkers = (np.roll(load(path), chance.randrange(RATE)) for path in chance.sample(others, 6))
    babble = sum(np.resize(talker, len(speech)) for talker in talkers)
    return speech + babble * np.sqrt(np.mean(speech**2) / np.mean(babble**2) / 10**0.5)


class Listener:
    def __init__(self, model, dtype):
        logging.set_verbosity_error()
        self.name = model + dtype
        self.processor = WhisperProcessor.from_pretrained(model)
        loaded_as = "float32" if dtype == "int8" else dtype
        self.model = WhisperForConditionalGeneration.from_pretrained(model, dtype=loaded_as)
        if dtype == "int8":
            layers = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            torch.ao.quantization.quantize_dynamic(self.model, layers, inplace=True)
        CACHE.parent.mkdir(exist_ok=True)
        CACHE.touch()
        self.heard = dict(map(json.loads, CACHE.read_text().splitlines()))

    def hear(self, sounds, language, tokens=60):
        keys = [self.name + hashlib.sha1(sound.tobytes()).hexdigest() for sound in sounds]
        new = [(key, s) for key, s in zip(keys, sounds, strict=True) if key not in self.heard]
        for start in range(0, len(new), 16):
            batch = dict(new[start : start + 16])
            padded = [np.pad(sound, RATE // 4) for sound in batch.values()]
            features = self.processor(padded, sampling_rate=RATE, return_tensors="pt")
            features = features.to(self.model.dtype)
            ids = self.model.generate(**features, language=language, max_new_tokens=tokens)
            texts = self.processor.batch_decode(ids, skip_special_tokens=True)
            with CACHE.open("a") as cache:
                for pair in zip(batch, texts, strict=True):
                    print(json.dumps(pair), file=cache)
                    self.heard.update([pair])
        return [self.heard[key] for key in keys]

    def hear_at_length(self, sound, language):
        """The words of one sound that is longer than Whisper's window."""
        features = self.processor(
            sound,
            sampling_rate=RATE,
            return_tensors="pt",
            truncation=False,
            return_attention_mask=True,
        ).to(self.model.dtype)
        ids = self.model.generate(**features, language=language, return_timestamps=True)
        return self.processor.batch_decode(ids, skip_special_tokens=True)[0]


def words(text, language):
    def spelt(number):
        kind = "ordinal" if number[2] else "cardinal"
        return f" {num2words(int(number[1]), lang=language, to=kind)} "

    text = re.sub(r"(\d+)(e\b|ème\b)?", spelt, text.lower())
    for spelling, other in SPELLINGS.items():
        text = text.replace(spelling, other)
    return re.findall(r"[^\W_]+", text)


class Scorer:
    """By spelling, or by sound, where "four" and "for" or "joue" and "jouent" are one word."""

    def __init__(self, language, script):
        self.language = language
        self.phonemizer = EspeakBackend(script.voice.phonemes, language_switch="remove-flags")
        numbers = (num2words(n, lang=language) for n in range(2 if language == "fr" else 0, 29))
        self.key_words = set(KEY_WORDS[language].split()).union(
            *(words(n, language) for n in numbers)
        )
        self.key_words -= {"et"}

    def sounds(self, text):
        return [s.strip(" -") for s in self.phonemizer.phonemize(words(text, self.language))]

    def lost(self, said, heard):
        forms = (lambda text: words(text, self.language), self.sounds)
        rates = (
            jiwer.wer(*([" ".join(form(t)) for t in side] for side in (said, heard)))
            for form in forms
        )
        # With no word boundaries, "les dés font" and "les défonts" are the same.
        streams = ([re.sub(r"[- ]", "", "".join(self.sounds(t))) for t in s] for s in (said, heard))
        by_spelling, by_sound = rates
        words_lost = f"of words, {by_sound:5.1%} by sound and {by_spelling:5.1%} by spelling"
        return f"{jiwer.cer(*streams):5.1%} of phonemes; {words_lost}"

    def keys_in(self, text):
        spelt = words(text, self.language)
        return [s for w, s in zip(spelt, self.sounds(text), strict=True) if w in self.key_words]

    def misheard(self, said, heard):
        in_turn = iter(self.sounds(heard))
        return not all(key in in_turn for key in self.keys_in(said))


def lost(scorer, listener, sample, sounds):
    return scorer.lost([each.text for each in sample], listener.hear(sounds, scorer.language))


def cast(script, sentences):
    """A sample for each voice but the narrator's. Two characters may share one."""
    by_voice = {}
    for each in sentences:
        if each.voice not in NARRATORS:
            by_voice.setdefault(replace(script.voice_of(each), name=""), []).append(each)
    return [lines[:CAST_SAMPLE] for lines in by_voice.values()]


def narrated(script, sentences, voices):
    """Recorded afresh in the narrator's voice, to tell hard words from an unclear voice."""
    kokoro = Kokoro(model=None, voices=voices)
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "clip.ogg")
        for sentence in sentences:
            master(kokoro.speak(script.respell(sentence.text), script.voice), clip)
            yield load(clip)


def hear_names(scorer, listener, sentence, clip, count):
    """Each is heard before a sentence, as a child is called. All but the sentence is scored."""
    language = scorer.language
    names = [spellings[0] for spellings in listed_names(language).values()]
    sample = sorted(filter(str.isalpha, names), key=lambda name: Random(name).random())[:count]
    groups = [sample[start : start + CALLS] for start in range(0, len(sample), CALLS)]
    rest = np.pad(load(clip), (RATE // 8, RATE // 3))
    sounds = [
        np.concatenate([part for name in group for part in (load(name_file(language, name)), rest)])
        for group in groups
    ]
    *others, last = words(sentence.text, language)
    ending = rf"(?:\w+ ){{{len(others)}}}{last}\b"
    said = [" ".join(group) for group in groups]
    texts = listener.hear(sounds, language, tokens=CALLS * 15)
    heard = [re.sub(ending, "/", " ".join(words(text, language))) for text in texts]
    for pair in zip(said, heard, strict=True):
        print("  {}\n  -> {}".format(*pair))
    print(f"{language}: names, {len(sample)} clips: {scorer.lost(said, heard)}", flush=True)


def hear_demo(scorer, listener):
    """The README's recording, which has the music and effects under the voice."""
    recording = Path(f"docs/first-case-{scorer.language}.mp3")
    said = recording.with_suffix(".txt").read_text("utf-8")
    heard = listener.hear_at_length(load(recording), scorer.language)
    print(f"  {heard}\n{scorer.language}: {recording}: {scorer.lost([said], [heard])}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--dtype", default="float32", help="int8 or bfloat16 may be faster")
    parser.add_argument("--names", type=int, help="hear only this many first names")
    parser.add_argument("--voices", type=Path, help="as for render-voice")
    parser.add_argument("--language", choices=KEY_WORDS)
    parser.add_argument("--only", choices=PARTS, action="append")
    flags = parser.parse_args()
    parts = flags.only or PARTS
    listener, library = Listener(flags.model, flags.dtype), Library(Path("/nowhere"))
    for language in [flags.language] if flags.language else KEY_WORDS:
        script, _ = library.scripts(language)
        scorer = Scorer(language, script)
        clips = {s: library.clip(language, script.clip_name(s)).path for s in script.sentences()}
        # Drawn by each sentence's own hash, so that a new wording leaves the rest in place.
        drawn = sorted(clips, key=lambda sentence: Random(sentence.text).random())
        sample = [each for each in drawn if each.voice in NARRATORS][:SAMPLE]
        trials = {}
        if "narrator" in parts:
            trials["narrator"] = sample, [load(clips[each]) for each in sample]
        for lines in cast(script, drawn) if "cast" in parts else ():
            characters = " and ".join(sorted({each.voice for each in lines}))
            trials[characters] = lines, [load(clips[each]) for each in lines]
        if "cast-baseline" in parts:
            lines = [each for lines in cast(script, drawn) for each in lines]
            trials["the narrator, in the cast's lines"] = (
                lines,
                [*narrated(script, lines, flags.voices)],
            )
        if "babble" in parts:
            others = [clips[each] for each in clips if len(each.text) > 70]
            noisy = [with_babble(load(clips[s]), others, Random(s.text)) for s in sample]
            trials["narrator under babble"] = sample, noisy
        if "espeak-ng" in parts:
            robot = [espeak(script.respell(each.text), script.voice.espeak) for each in sample]
            trials["espeak-ng"] = sample, robot
        for name, (said, sounds) in trials.items():
            figure = lost(scorer, listener, said, sounds)
            print(f"{language}: {name}, {len(said)} clips: {figure}", flush=True)
        if "names" in parts:
            sentence = next(iter(script.fillings("box.press_white")))
            hear_names(scorer, listener, sentence, clips[sentence], flags.names)
        if "demo" in parts:
            hear_demo(scorer, listener)
        if "key-words" in parts:
            said = [each for each in clips if scorer.keys_in(each.text)]
            heard = listener.hear([load(clips[each]) for each in said], language)
            pairs = zip((each.text for each in said), heard, strict=True)
            wrong = [pair for pair in pairs if scorer.misheard(*pair)]
            for pair in wrong:
                print("  {} ->{}".format(*pair))
            print(f"{language}: a key word is lost in {len(wrong)} of {len(said)} sentences")


if __name__ == "__main__":
    main()
