import errno
import os
import signal

import pytest

from spacy_oposum.errors import OposumError
from spacy_oposum.writing import RECORD, STOP_SIGNALS, new_file, new_files, new_folder

NAMES = ["a.csv", "codebook.yml"]


def write(folder, text, **options):
    with new_files(folder, NAMES, renamable=["codebook.yml"], **options) as staged:
        for name in NAMES:
            staged.path(name).write_text(text)
    return staged.written


def fill(folder, *names, **options):
    with new_folder(folder, **options) as new:
        for name in names:
            (new / name).parent.mkdir(exist_ok=True)
            (new / name).write_text(name)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_a_rerun_replaces_our_files_and_keeps_their_permissions(tmp_path):
    write(tmp_path, "first")
    (tmp_path / "a.csv").chmod(0o600)
    (tmp_path / "notes").write_text("mine")
    write(tmp_path, "second")
    assert contents(tmp_path) == {"a.csv": "second", "codebook.yml": "second", "notes": "mine"}
    assert (tmp_path / "a.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("ours_at_first", [True, False])
def test_a_users_file_is_refused_before_the_work(tmp_path, ours_at_first):
    if ours_at_first:
        write(tmp_path, "first")
    (tmp_path / "a.csv").write_text("mine")
    with pytest.raises(OposumError, match=r"a\.csv"), new_file(tmp_path / "a.csv"):
        pytest.fail("The work began.")
    assert (tmp_path / "a.csv").read_text() == "mine"


def test_a_file_that_is_edited_during_the_work_is_kept(tmp_path):
    with pytest.raises(OposumError), new_file(tmp_path / "a.csv") as new:  # noqa: PT012
        new.write_text("ours")
        (tmp_path / "a.csv").write_text("mine")
    assert contents(tmp_path) == {"a.csv": "mine"}


def test_an_input_is_kept_under_any_name(tmp_path):
    write(tmp_path / "out", "first")
    (tmp_path / "link").symlink_to(tmp_path / "out/a.csv")
    with pytest.raises(OposumError, match="is an input"):
        write(tmp_path / "out", "second", inputs=[tmp_path / "link", None, "a preset"])


def test_a_renamable_output_goes_beside_an_edited_one(tmp_path):
    write(tmp_path, "first")
    (tmp_path / "codebook.yml").write_text("mine")
    for text in ("second", "third"):
        assert write(tmp_path, text)["codebook.yml"] == tmp_path / "codebook-2.yml"
    assert write(tmp_path, "mine")["codebook.yml"] == tmp_path / "codebook.yml"
    write(tmp_path, "fourth")
    expected = {"a.csv": "fourth", "codebook.yml": "mine", "codebook-2.yml": "fourth"}
    assert contents(tmp_path) == expected


def test_a_report_without_a_record_is_replaced_unless_a_spreadsheet_saved_it(tmp_path):
    path = tmp_path / "opinions.csv"
    header = "\ufefffile,row,product,stars,month,start,end,text,aspects,sentiment"
    path.write_bytes(f"{header}\r\n".encode())
    with pytest.raises(OposumError), new_file(path):
        pass
    path.write_bytes(f"{header}\n".encode())
    with new_file(path) as new:
        new.write_text("new")
    assert path.read_text() == "new"


@pytest.mark.parametrize("number", STOP_SIGNALS)
def test_a_stop_signal_leaves_nothing(tmp_path, number):
    earlier = signal.signal(number, signal.SIG_DFL)
    try:
        with pytest.raises(KeyboardInterrupt), new_file(tmp_path / "a/b/c.csv") as new:  # noqa: PT012
            new.write_text("half")
            signal.raise_signal(number)
        assert signal.getsignal(number) == signal.SIG_DFL
    finally:
        signal.signal(number, earlier)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("failing", range(6))
def test_a_failed_rename_puts_everything_back(tmp_path, monkeypatch, failing):
    write(tmp_path, "first")
    calls, replace = iter(range(6)), os.replace

    def flaky(source, destination):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, destination)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", flaky)
        with pytest.raises(OposumError, match="no space"):
            write(tmp_path, "second")
    assert contents(tmp_path) == dict.fromkeys(NAMES, "first")
    write(tmp_path, "third")


def test_a_folder_is_replaced_whole(tmp_path):
    fill(tmp_path, "config.cfg", "old/model")
    fill(tmp_path, "config.cfg", "new/model")
    assert set(contents(tmp_path)) == {"config.cfg", "new/model"}


@pytest.mark.parametrize("mine", ["config.cfg", "notes.txt", "part/notes.txt"])
def test_a_folder_with_anything_of_the_users_is_kept(tmp_path, mine):
    fill(tmp_path, "config.cfg", "part/model")
    (tmp_path / mine).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(OposumError, match="another --output"):
        fill(tmp_path, "config.cfg", recognise=lambda folder: True)
    assert contents(tmp_path) == before
