"""Builds the virtual Pi in layers: `python -m tests.virtual_pi.build [LAYER...]`, as root.

A layer is a folder that one script in layers/ fills. It is made again only when its script, its
inputs or a layer beneath it has changed.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
LAYERS = HERE / "layers"
BUILT = PROJECT / "build" / "virtual-pi"
RELEASED = "7220778"  # 4.0.0
FAMILY = "tests/samples/release-4.0.0/named"  # its settings and saves
INSTALLED_FROM = "companion config sounds deploy pyproject.toml constraints.txt README.md"


@dataclass
class Layer:
    name: str
    beneath: list[str] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    runs_arm64: bool = False

    def digest(self):
        stamps = [BUILT / f"{name}.done" for name in self.beneath]
        digest = hashlib.sha256(repr(self.arguments).encode())
        for file in [LAYERS / f"{self.name}.sh", *self.inputs, *stamps]:
            digest.update(hashlib.sha256(file.read_bytes()).digest())
        return digest.hexdigest()

    def make(self):
        folder, stamp, log = (BUILT / f"{self.name}{end}" for end in ("", ".done", ".log"))
        digest = self.digest()
        if folder.exists() and stamp.exists() and stamp.read_text() == digest:
            return
        print(f"{self.name}: ", end="", flush=True)
        began = time.monotonic()
        stamp.unlink(missing_ok=True)
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        emulator = [sys.executable, LAYERS / "as_arm64.py"] if self.runs_arm64 else []
        places = {"PROJECT": PROJECT, "LAYERS": LAYERS, "HOST_PYTHON": sys.executable}
        with log.open("w") as output:
            failed = subprocess.call(
                [*emulator, LAYERS / f"{self.name}.sh", *self.arguments],
                cwd=folder,
                env={**os.environ, **places, "MIRROR": mirror()},
                stdout=output,
                stderr=output,
            )
        if failed:
            sys.exit(f"failed. The end of {log}:\n{log.read_text()[-3000:]}")
        stamp.write_text(digest)
        print(f"{time.monotonic() - began:.0f} s")


def lines_of(*command):
    return subprocess.check_output(command, cwd=PROJECT, text=True).splitlines()


def mirror():
    found = lines_of("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    return found[0] if found else sys.exit("apt knows no Debian mirror: run apt-get update")


def requirements(packages):
    """What pip would fetch on a Pi that has these Debian packages, and what built 4.0.0."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())
    written = project["build-system"]["requires"] + project["project"]["dependencies"]
    for each in map(Requirement, written):
        # pip would judge a marker by this machine.
        on_a_pi = not each.marker or each.marker.evaluate({"platform_machine": "aarch64"})
        if on_a_pi and f"python3-{each.name}" not in packages:
            each.marker = None
            yield str(each)


def layers():
    installer = (PROJECT / "deploy" / "install.sh").read_text()
    packages = sorted(re.search(r"wanted=\(([^)]*)\)", installer)[1].split())
    listed = lines_of("git", "ls-files", "-co", "--exclude-standard", *INSTALLED_FROM.split())
    source = sorted(name for name in listed if (PROJECT / name).exists())
    guest = sorted(file for file in (HERE / "guest").glob("*") if file.is_file())
    stock = sorted(file for file in (HERE / "stock").rglob("*") if file.is_file())
    return [
        Layer("base", arguments=packages, runs_arm64=True),
        Layer("kernel", inputs=[LAYERS / "debian.sh"]),
        Layer("drivers", ["base", "kernel"], [LAYERS / "pi_cards.c"], runs_arm64=True),
        Layer("libraries", ["base"], [LAYERS / "debian.sh"]),
        Layer("network", ["base"], [LAYERS / "debian.sh"], runs_arm64=True),
        Layer("wheels", ["base"], [PROJECT / "constraints.txt"], list(requirements(packages))),
        Layer(
            "installed",
            ["network", "libraries", "wheels"],
            [PROJECT / name for name in source],
            source,
            runs_arm64=True,
        ),
        Layer("card", ["installed", "kernel", "drivers", "libraries"], guest),
        Layer("stock", ["network", "libraries"], [LAYERS / "debian.sh"], runs_arm64=True),
        Layer("stock_card", ["stock", "kernel", "drivers"], guest + stock),
        Layer(
            "released",
            ["stock", "wheels"],
            [LAYERS / "debian.sh"],
            [RELEASED, FAMILY],
            runs_arm64=True,
        ),
        Layer("released_card", ["released", "stock_card"]),
        Layer("card_files", inputs=[PROJECT / name for name in source]),
    ]


def main(names):
    if os.geteuid():
        sys.exit("The virtual Pi is built as root.")
    for layer in layers():
        if layer.name in names or not names:
            layer.make()


if __name__ == "__main__":
    main(sys.argv[1:])
