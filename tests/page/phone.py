"""Headless Chromium at a phone's size. It finds things as a parent does, by their words."""

import contextlib
import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --mute-audio "
    "--hide-scrollbars"
)
_AS_ON_IOS_15 = """
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
window.FormData = class extends FormData { constructor(form) { super(form) } };
"""
_NAMED = """
const [words, scope] = arguments, tidy = (text) => text.replace(/\\s+/g, " ").trim();
const found = [...document.querySelectorAll(`${scope} :is(a, button, summary, label, input)`)].find(
  (each) => each.checkVisibility() && tidy(each.ariaLabel ?? each.innerText).startsWith(words));
found?.scrollIntoView({ block: "center" });
return found?.control ?? found;
"""


class Phone:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in _FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        service = webdriver.ChromeService(shutil.which("chromedriver"))
        self.driver = webdriver.Chrome(options, service)
        self.run = self.driver.execute_script
        self.devtools("Page.addScriptToEvaluateOnNewDocument", source=_AS_ON_IOS_15)
        self.reset()

    def reset(self):
        self.driver.get("about:blank")
        self.driver.get_log("browser")
        self.devtools("Network.clearBrowserCookies")
        self.devtools("Emulation.setScriptExecutionDisabled", value=False)
        self.devtools("Emulation.setTimezoneOverride", timezoneId="")
        self.devtools("Network.enable")
        self.devtools("Network.setBlockedURLs", urls=[])
        self.screen()

    def fall_behind(self):
        """From now on the page does not learn of changes that were made elsewhere."""
        self.devtools("Network.setBlockedURLs", urls=["*?again"])

    def devtools(self, command, **arguments):
        return self.driver.execute_cdp_cmd(command, arguments)

    def screen(self, width=360, height=740, scheme="light", scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": True}
        self.devtools("Emulation.setDeviceMetricsOverride", **size)
        colours = {"name": "prefers-color-scheme", "value": scheme}
        self.devtools("Emulation.setEmulatedMedia", features=[colours])

    def open(self, url):
        self.driver.get(url)

    def until(self, condition):
        passing = [WebDriverException]  # while one document replaces another
        return WebDriverWait(self.driver, 60, 0.05, passing).until(lambda _: condition())

    def text(self, scope="body"):
        return self.run("return document.querySelector(arguments[0])?.innerText ?? ''", scope)

    def sees(self, words, scope="body"):
        self.until(lambda: words in self.text(scope))

    def find(self, words, scope="body"):
        return self.until(lambda: self.run(_NAMED, words, scope))

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def tap(self, words, scope="body"):
        self._forget_news()
        self.find(words, scope).click()

    def type(self, label, text, scope="body", then=Keys.ENTER):
        self._forget_news()
        self.find(label, scope).send_keys(Keys.CONTROL, "a", Keys.NULL, text, then)

    def value(self, label, scope="body"):
        return self.find(label, scope).get_property("value")

    def keys(self, *keys):
        """Type wherever the cursor is."""
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def pick(self, label, file, scope="body"):
        self._forget_news()
        self.find(label, scope).send_keys(str(file))

    def news(self):
        """What the page says of the last change, once the box has answered."""
        script = "return document.querySelector('#news p:not(.busy)')?.textContent"
        return self.until(lambda: self.run(script))

    def hear(self, words, scope="body"):
        """The length of the sound that plays."""
        self.run("hush(); player.removeAttribute('src'); player.load()")
        self.tap(words, scope)
        return self.until(lambda: self.run("return player.played.length && player.duration"))

    def download(self, words, folder):
        folder.mkdir()
        self.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.tap(words)
        return self.until(lambda: [*folder.glob("*.zip"), *folder.glob("*.txt")])[0]

    @contextlib.contextmanager
    def uploading_slowly(self, bytes_a_second):
        self.driver.set_network_conditions(
            latency=0, download_throughput=-1, upload_throughput=bytes_a_second
        )
        try:
            yield
        finally:
            self.driver.delete_network_conditions()

    def errors(self):
        """Of the script, and whatever the content policy blocked."""
        log = self.driver.get_log("browser")
        return [entry["message"] for entry in log if entry["source"] != "network"]

    def _forget_news(self):
        self.run("document.getElementById('news')?.replaceChildren()")
