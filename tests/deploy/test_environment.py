"""What a new release takes from the old one, as the real pip judges it with no network."""

import base64
import hashlib
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from deploy.installer import environment, releases
from deploy.installer.environment import SITE

PROJECT = Path(__file__).parents[2]


def pip_installs(release, *what):
    pip = [sys.executable, "-m", "pip", "--isolated", "--python", release / "bin/python"]
    return subprocess.run([*pip, "install", "--no-index", *what], check=False).returncode == 0


def wheel(folder, name, version):
    about = f"{name}-{version}.dist-info"
    files = {
        f"{name}.py": f"VERSION = '{version}'\n",
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        f"{about}/entry_points.txt": f"[console_scripts]\n{name} = {name}:main\n",
    }
    record = ""
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for file, text in files.items():
            archive.writestr(file, text)
            digest = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest())
            record += f"{file},sha256={digest.decode().rstrip('=')},{len(text)}\n"
        archive.writestr(f"{about}/RECORD", f"{record}{about}/RECORD,,\n")
    return path


def output_of(*command):
    return subprocess.check_output(command, cwd="/", text=True).strip()


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    venv.create(folder / "release", symlinks=True)
    wheels = [wheel(folder, name, "1.0") for name in ("sound", "page", "table_companion")]
    assert pip_installs(folder / "release", *wheels)
    return folder / "release"


@pytest.fixture
def old(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "old", symlinks=True)


@pytest.fixture
def new(tmp_path):
    venv.create(tmp_path / "new", symlinks=True)
    return tmp_path / "new"


def test_the_old_packages_are_enough_and_outlive_the_old_release(old, new):
    environment.copy_packages(old, new)
    shutil.rmtree(old)
    assert pip_installs(new, "sound==1.0", "page")
    assert output_of(new / "bin/python", "-c", "import sound; print(sound.VERSION)") == "1.0"
    assert not list((new / SITE).glob("table_companion*"))


def test_another_version_must_be_fetched_and_leaves_the_old_release_alone(old, new, tmp_path):
    environment.copy_packages(old, new)
    assert not pip_installs(new, "sound==2.0")
    assert pip_installs(new, wheel(tmp_path, "sound", "2.0"))
    asking = "import sound; print(sound.VERSION)"
    assert [output_of(each / "bin/python", "-c", asking) for each in (old, new)] == ["1.0", "2.0"]


@pytest.mark.parametrize("file", ["sound.py", "sound-1.0.dist-info/RECORD"])
@pytest.mark.parametrize("content", [None, b"", b"\xff\0"], ids=["gone", "emptied", "garbled"])
def test_a_damaged_package_is_left_behind_for_pip_to_fetch(old, new, file, content):
    (old / SITE / file).unlink()
    if content is not None:
        (old / SITE / file).write_bytes(content)
    environment.copy_packages(old, new)
    assert {path.name for path in (new / SITE).iterdir()} == {"page.py", "page-1.0.dist-info"}


def test_the_program_runs_from_its_source_and_the_installer_reads_its_version(new, monkeypatch):
    shutil.copytree(PROJECT / "companion", new / "source/companion")
    (new / "source/config").symlink_to(PROJECT / "config")
    (new / SITE / "z_packages.pth").write_text(sysconfig.get_path("purelib"))
    (new / "pyproject.toml").write_text(
        '[project]\nname = "table-companion"\nversion = "9.8.7"\ndependencies = ["page>=1"]'
    )
    assert environment.add_program(new, new) == ["page>=1"]
    assert output_of(new / "bin/companion", "--version") == "companion 9.8.7"
    monkeypatch.setattr(releases, "PROVEN", new)
    assert releases.proven_version() == "9.8.7"
