"""A parent's phone inside the virtual Pi: a network namespace with a radio and a browser."""

import json
import re
import shlex

from tests.virtual_pi.machine import until
from tests.virtual_pi.recording import SCRIPT

INSIDE = "ip netns exec phone"
BROWSER = """
import http.client, json, sys
address, method, path, headers, body = json.loads(sys.argv[1])
connection = http.client.HTTPConnection(address, timeout=60)
connection.request(method, path, body and body.encode(), headers)
answer = connection.getresponse()
print(json.dumps([answer.status, answer.getheader("Set-Cookie"), answer.read().decode()]))
"""


def noted_down(directions):
    """Each run of digits and signs in what the box said, as a parent would type it."""
    signs = {word.capitalize(): sign for sign, word in SCRIPT.table("page.sign", "sign").items()}
    runs = re.findall(rf"(?:(?:{'|'.join(signs)})\. )+", directions)
    return ["".join(signs[word] for word in run.replace(".", "").split()) for run in runs]


class Phone:
    def __init__(self, pi):
        self._pi = pi
        self.address, self._cookie = None, ""

    def join(self, network, password):
        self._pi.shell(f"""
            wpa_passphrase {shlex.quote(network)} {password} >/run/phone.conf
            {INSIDE} wpa_supplicant -B -i wlan1 -c /run/phone.conf -P /run/phone.pid
        """)
        assert until(lambda: "Connected" in self._pi.shell(f"{INSIDE} iw dev wlan1 link"))
        self._pi.shell(f"{INSIDE} dhcpcd -4 --oneshot --noarp --script '' --timeout 90 wlan1")

    def fetch(self, path, body=None, **headers):
        """The status and the text of the answer."""
        headers = {"Cookie": self._cookie, "Origin": f"http://{self.address}", **headers}
        request = json.dumps([self.address, "POST" if body else "GET", path, headers, body])
        answer = self._pi.shell(f"{INSIDE} {shlex.join(['python3', '-c', BROWSER, request])}")
        status, cookie, text = json.loads(answer)
        self._cookie = cookie.partition(";")[0] if cookie else self._cookie
        return status, text
