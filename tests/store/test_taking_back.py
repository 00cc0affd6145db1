"""Going back to a release that knows only version 1, and coming forward again."""

from companion.cli import main
from companion.family import RECORDS
from companion.family.records import ModeRecord, Records
from companion.store import Format, Store

OLD = Format("tally", int)
NEW = Format("tally", int, (lambda content: content,))


def save(folder, form, *contents):
    for content in contents:
        Store(folder).save(form, content)


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_both_copies_are_taken_back(tmp_path):
    save(tmp_path, NEW, 1, 2)
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert Store(tmp_path).load(OLD) is None
    store = Store(tmp_path)
    assert (store.load(NEW), store.problems) == (2, [])
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_it_wins_over_a_previous_copy_that_the_old_release_could_read(tmp_path):
    save(tmp_path, OLD, 1)
    save(tmp_path, NEW, 2)
    assert Store(tmp_path).load(OLD) == 1
    assert Store(tmp_path).load(NEW) == 2


def test_it_wins_over_a_previous_copy_of_the_same_version(tmp_path):
    save(tmp_path, Format("tally", str), "1", "new field")
    assert Store(tmp_path).load(OLD) == 1
    assert Store(tmp_path).load(Format("tally", str)) == "new field"


def test_a_write_that_was_cut_short_does_not_bring_it_back(tmp_path):
    save(tmp_path, NEW, 1)
    save(tmp_path, OLD, 7)
    (tmp_path / "tally.new").touch()
    (tmp_path / "tally.json").replace(tmp_path / "tally.previous.json")
    assert Store(tmp_path).load(NEW) == 7


def test_a_reader_sees_it_and_moves_nothing(tmp_path):
    save(tmp_path, NEW, 1, 2)
    Store(tmp_path).load(OLD)
    before, store = names(tmp_path), Store(tmp_path, writes="never")
    assert (store.load(NEW), store.set_aside_files(), names(tmp_path)) == (2, [], before)


def test_what_has_replaced_it_stays_even_when_only_its_previous_copy_is_left(tmp_path):
    save(tmp_path, NEW, 1)
    save(tmp_path, OLD, 7)
    assert Store(tmp_path).load(NEW) == 7
    save(tmp_path, NEW, 8, 9)
    (tmp_path / "tally.json").write_text("{")
    assert [Store(tmp_path).load(NEW) for _ in range(2)] == [8, 8]


def test_clearing_does_not_bring_it_back_or_delete_it(tmp_path):
    save(tmp_path, NEW, 1, 2)
    save(tmp_path, OLD, 7)
    Store(tmp_path).clear(NEW)
    store = Store(tmp_path)
    assert store.load(NEW) is None
    assert [store.can_read(NEW, file) for file in store.set_aside_files()] == [True, True]


def test_a_file_that_is_still_unreadable_stays_aside_without_a_word(tmp_path):
    save(tmp_path, NEW, 1)
    Store(tmp_path).load(OLD)
    before, store = names(tmp_path), Store(tmp_path)
    assert (store.load(OLD), store.problems, names(tmp_path)) == (None, [], before)


def test_the_records_come_back_and_doctor_says_how_when_they_cannot(state, capsys):
    def shown(command):
        main([command, "--state", str(state)])
        return capsys.readouterr().out

    first_release = Format("records", dict)
    save(state, RECORDS, Records(modes={"a/b": ModeRecord(played=5)}))
    assert Store(state).load(first_release) is None
    assert shown("records") == "a/b: 5 played\n"
    save(state, first_release, {})
    assert "is whole, but has been replaced" in (advice := shown("doctor"))
    assert "rename it to records.json" in advice
    next(state.glob("records.unreadable-*")).replace(state / "records.json")
    assert shown("records") == "a/b: 5 played\n"
