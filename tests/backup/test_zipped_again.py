"""A backup that a computer has unzipped and zipped again, or put inside another ZIP file."""

import io
import json
import zipfile

import pytest

from companion.backup import BadBackup

MANIFEST = "table-companion.json"
NAMES = {
    "cp850": ["Søren", "Zoé", "Chloé", "Øyvind"],
    "cp852": ["Łucja", "Jiří"],
    "cp866": ["Аня", "Маша"],
    "cp932": ["ソ", "Miki花子"],  # the second byte of ソ is a backslash
    "cp1252": ["Anaïs", "Léo", "Léa"],
    "ascii": ["Søren", "Zoé"],  # each lost letter becomes a question mark
}
ALIKE = [("cp850", ["Søren", "Sãren"]), ("cp866", ["Аня", "Оля"]), ("cp932", ["愛", "花子"])]


def zipped(files, code_page="utf-8"):
    """As Windows does it: nothing in the file says which code page the names are in."""

    class Info(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(code_page, "replace"), self.flag_bits

    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            archive.writestr(Info(name), data, zipfile.ZIP_DEFLATED)
    stream.seek(0)
    return stream


def unzipped(box, names, *, checksums=True):
    for name in names:
        box.put(f"card/recordings/{name}.opus", f"the voice of {name}")
    with zipfile.ZipFile(box.back_up()) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    if not checksums:
        files[MANIFEST] = json.dumps({"version": 1, "files": [*files.keys() - {MANIFEST}]})
    return {f"Sauvegarde é/{name}": data for name, data in files.items()}


@pytest.mark.parametrize("checksums", [True, False])
@pytest.mark.parametrize("code_page", NAMES)
def test_names_come_back_from_any_code_page(box, theirs, code_page, checksums):
    ours = box("ours", "version-3/mia")
    theirs.restore(zipped(unzipped(ours, NAMES[code_page], checksums=checksums), code_page))
    assert theirs.facts() == ours.facts()


@pytest.mark.parametrize(("code_page", "names"), ALIKE)
def test_names_that_look_alike_are_never_swapped(box, theirs, code_page, names):
    ours = box("ours")
    theirs.restore(zipped(unzipped(ours, names), code_page))
    assert theirs.facts() == ours.facts()
    with pytest.raises(BadBackup, match="is missing"):
        theirs.restore(zipped(unzipped(ours, names, checksums=False), code_page))


def test_two_names_with_one_recording_both_come_back(box, theirs):
    ours = box("ours", None, {f"card/recordings/{name}.wav": "same" for name in ("Аня", "Оля")})
    theirs.restore(zipped(unzipped(ours, []), "cp866"))
    assert theirs.facts() == ours.facts()


def test_a_name_from_the_manifest_cannot_lead_outside(theirs):
    manifest = json.dumps({"version": 1, "files": ["saves/voices/é/../../../x.wav"]})
    files = {MANIFEST: manifest, "saves/voices/?/../../../x.wav": "x"}
    with pytest.raises(BadBackup, match="outside"):
        theirs.restore(zipped(files))


def wrapped(data, times):
    for _ in range(times):
        data = zipped({"copy/b.ZIP": data, "__MACOSX/copy/._b.ZIP": "x"}).read()
    return io.BytesIO(data)


@pytest.mark.parametrize("times", [1, 3])
def test_a_backup_inside_other_zip_files(ours, theirs, times):
    theirs.restore(wrapped(ours.back_up().read_bytes(), times))
    assert theirs.facts() == ours.facts()


def test_a_wrapping_that_is_not_just_one_whole_backup_is_refused(ours, theirs):
    whole, before = ours.back_up().read_bytes(), theirs.files()
    flipped = bytearray(zipped({"b.zip": whole}).read())
    flipped[200] ^= 1
    for file, cause in [
        (wrapped(whole, 4), "not a backup"),
        (wrapped(whole[:-30], 1), "cut short"),
        (io.BytesIO(flipped), "damaged"),
        (zipped({"b.zip": whole, "Noël.jpg": "x"}), "'Noël.jpg' in it is outside"),
        (zipped({"a.zip": whole, "b.zip": whole}), "'b.zip' in it is outside"),
    ]:
        with pytest.raises(BadBackup, match=cause):
            theirs.restore(file)
    assert theirs.files() == before
