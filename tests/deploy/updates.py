"""Updates from the card, inside the booted throwaway root. Starting its unit stands for a boot."""

import json
import shutil
import time
import zipfile
from pathlib import Path

from checking import check, run, service, soon

CARD, SOURCE, SAID = Path("/boot/firmware"), Path("/src"), Path("/said")
PACKAGES = CARD / "table-companion-packages"
PROGRAM = Path("/opt/table-companion")
SAVE = Path("/var/lib/table-companion/game.json")
UNIT = Path("/etc/systemd/system/table-companion.service")
READY = 'systemd.notify("READY=1")'
RUINS_THE_SAVE = f"""{READY}
        (state / "game.json").write_text("ruined")
        __import__("time").sleep(3)
        raise SystemExit(1)"""


def copy_release(version, changes=()):
    changes = {"pyproject.toml": ('\nversion = "', f'\nversion = "{version}" # '), **dict(changes)}
    with zipfile.ZipFile(CARD / f"it's $(v) {version}.zip", "w") as archive:
        for path in SOURCE.rglob("*"):
            name = str(path.relative_to(SOURCE))
            if name in changes:
                archive.writestr(f"main/{name}", path.read_text().replace(*changes[name], 1))
            else:
                archive.write(path, f"main/{name}")


def drop_in(unit, setting):
    file = Path(f"/run/systemd/system/{unit}.service.d/rehearsal.conf")
    file.parent.mkdir(exist_ok=True)
    file.write_text(f"[Service]\n{setting}\n")
    run("systemctl", "daemon-reload")


def switch_on():
    SAID.write_text("")
    run("systemctl", "start", "table-companion-card")


def outcome():
    """What was said, and the report."""
    soon(lambda: service("MainPID", "table-companion-card") == "0", 300)
    check(service("Result", "table-companion-card") == "success", "the look at the card ends")
    check(soon(lambda: service("SubState") == "running"), "the box runs")
    said = [line for line in SAID.read_text().split() if line != "still_working"]
    return said, (CARD / "table-companion-report.txt").read_text("utf-8-sig")


def expect(said, *reported):
    heard, report = outcome()
    holds = heard == said and all(words in report for words in reported)
    check(holds, f"it says {heard}, and reports {reported if holds else report}")


def check_updates():
    game, unit = json.loads(SAVE.read_text()), UNIT.read_text()
    drop_in("table-companion-card", "Environment=COMPANION_PATIENCE=0")

    # As a power cut leaves dpkg: one package is missing, and another is not configured.
    debs = sorted(Path("/var/cache/apt/archives").glob("*espeak*.deb"))
    run("dpkg", "--remove", "espeak-ng")
    run("dpkg", "--unpack", debs[0])
    away = Path("/packages")
    away.mkdir()
    for deb in debs:
        shutil.move(deb, away)
    copy_release("90.0.0")
    switch_on()
    expect(["updating", "no_network"], "Result: no network")

    shutil.copytree(away, PACKAGES)  # with no wheels, since the box has those already
    for file in list(PACKAGES.iterdir()):
        file.with_name(f"._{file.name}").write_text("a Mac's")
    drop_in("table-companion", "UnsetEnvironment=SDL_AUDIODRIVER")  # so there is no speaker
    switch_on()
    check(soon(lambda: "updated" in SAID.read_text(), 300), "the packages on the card are enough")
    time.sleep(1)
    run("systemctl", "kill", "--signal=KILL", "table-companion-card")
    check(len(list(PROGRAM.glob("release-*"))) == 2, "a cut in the trial leaves both releases")
    switch_on()
    expect(["updated"], "Result: updated", "Version: 90.0.0", "File: it's $(v) 90.0.0.zip")
    check("no sound device" in run("journalctl", "-u", "table-companion").stdout, "with no speaker")
    check(shutil.which("espeak-ng") and not run("dpkg", "--audit").stdout, "dpkg is mended")
    drop_in("table-companion", "")

    changes = {
        "companion/cli/play.py": (READY, RUINS_THE_SAVE),
        "deploy/table-companion.service": ("RestartSec=3", "RestartSec=4"),
    }
    copy_release("91.0.0", changes)
    switch_on()
    expect(["updating", "updated", "went_back"], "Result: went back", "Version: 90.0.0")
    check(run("companion", "--version").stdout == "companion 90.0.0\n", "the old program is back")
    check((json.loads(SAVE.read_text()), UNIT.read_text()) == (game, unit), "and its save and unit")
    check(len(list(PROGRAM.glob("release-*"))) == 1, "no other release is left")

    pid = service("MainPID")
    switch_on()
    expect([], "Result: went back")
    check(service("MainPID") == pid, "with nothing new on the card, the box is left alone")
