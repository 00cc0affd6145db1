"""The built virtual Pi, running under QEMU with no network."""

import base64
import contextlib
import json
import socket
import subprocess
import time

from tests.virtual_pi.build import BUILT
from tests.virtual_pi.recording import Recording

PATIENCE = 480
KERNEL_FLAGS = (
    "quiet console=ttyAMA0 mitigations=off nokaslr systemd.show_status=0"
    " systemd.mask=serial-getty@ttyAMA0.service systemd.default_device_timeout_sec=600"
    " systemd.default_timeout_start_sec=600"
)
SPEAKER = "usb-audio,id=speaker,audiodev=recorder"


def until(holds, seconds=60):
    """What `holds` returns once that is true, or else what it returned last."""
    give_up = time.monotonic() + seconds
    while not (found := holds()) and time.monotonic() < give_up:
        time.sleep(0.1)
    return found


class Machine:
    """Switched on with a USB speaker plugged in. `folder` gets its console and its sound.

    It runs from a `Card`, or else from the installed card, which forgets every change.
    """

    def __init__(self, folder, card=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.recording = Recording(folder / "speaker.wav")
        self._folder = folder
        self._ends = contextlib.ExitStack()
        self._agent, agent = self._connection()
        self._monitor, monitor = self._connection()
        options = f"""
            -machine virt -cpu cortex-a53 -smp 2 -m 1024 -nic none -display none
            -dtb card/pi.dtb -kernel kernel/Image -initrd kernel/initrd
            -chardev socket,id=monitor,fd={monitor.fileno()} -mon monitor,mode=control
            -chardev socket,id=agent,fd={agent.fileno()}
            -device virtio-serial -device virtserialport,chardev=agent,name=agent
            -device qemu-xhci -device {SPEAKER}
        """.split()
        # "unsafe" spares the host's disk. What the guest has written still outlives QEMU.
        disks, mode = (card.folder, "cache=unsafe") if card else ("card", "snapshot=on")
        for image in ("root.img", "boot.img"):
            options += ["-drive", f"file={disks}/{image},format=raw,if=virtio,{mode}"]
        flags = KERNEL_FLAGS
        if card:  # on a busy host, two cores spend their time waiting for each other
            flags += " maxcpus=1 systemd.journald.forward_to_console=1"
            options += ["-accel", "tcg,thread=single"]
        options += ["-append", flags, "-serial", f"file:{folder}/console"]
        options += ["-audiodev", f"wav,id=recorder,path={self.recording.path},out.frequency=48000"]
        with agent, monitor, (folder / "qemu.log").open("w") as log:
            self.process = subprocess.Popen(
                ["setpriv", "--pdeathsig", "KILL", "qemu-system-aarch64", *options],
                cwd=BUILT,
                stderr=log,
                pass_fds=(agent.fileno(), monitor.fileno()),
                start_new_session=True,  # Ctrl-C is for pytest, which then tidies up
            )
        self._ends.callback(self.process.wait)
        self._ends.callback(self.process.kill)
        self._line(self._monitor)
        self._control("qmp_capabilities")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._ends.close()

    def wait_for_boot(self):
        self._line(self._agent)

    def cut_power(self):
        """Whatever the guest has not yet written to its disks is lost."""
        self.process.kill()
        self.process.wait()

    def switch_off(self):
        self.shell("systemctl --no-block poweroff")
        self.process.wait(PATIENCE)

    def call(self, method, *arguments):
        """Calls a method of the `Agent` in guest/agent.py."""
        print(json.dumps([method, *arguments]), file=self._agent, flush=True)
        reply = json.loads(self._line(self._agent))
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def shell(self, script, *, check=True):
        status, output = self.call("shell", script)
        assert not (check and status), f"{script}\nended with {status}:\n{output}"
        return output.strip()

    def copy_out(self, path, target):
        target.write_bytes(base64.b64decode(self.shell(f"base64 {path}")))
        return target

    def console(self):
        return (self._folder / "console").read_text(errors="replace")

    def qemu(self, command):
        complaint = self._control("human-monitor-command", **{"command-line": command})
        assert not complaint, complaint

    def _control(self, command, **arguments):
        message = json.dumps({"execute": command, "arguments": arguments})
        print(message, file=self._monitor, flush=True)
        while "event" in (reply := json.loads(self._line(self._monitor))):
            pass
        return reply["return"]

    def _connection(self):
        ours, theirs = socket.socketpair()
        with ours:
            ours.settimeout(PATIENCE)
            return self._ends.enter_context(ours.makefile("rw")), theirs

    def _line(self, connection):
        with contextlib.suppress(TimeoutError):
            if line := connection.readline():
                return line
        raise ConnectionError(f"no answer. See console and qemu.log in {self._folder}")
