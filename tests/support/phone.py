"""A cabinet that runs with `--phone`, a phone that fills in its forms, and a real ntfy server, all on loopback."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from html.parser import HTMLParser
from pathlib import Path

import httpx

from tests.support.visitor import ROOT

PATIENCE = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(look):
    """Waits for another process, and gives what `look` found."""
    until = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.03)
    return found


class ScriptedCabinet:
    """`moes script - --phone PORT`, given its steps one at a time."""

    module = "firmware"

    def __init__(self, folder, *settings, port=None):
        self.folder, self.port = folder, port or free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        command = [sys.executable, "-m", self.module, "script", "-", "--seed=1", f"--phone={self.port}"]
        command += [f"--data={folder}", *(f"--set={each}" for each in settings)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        self("")

    def __call__(self, steps):
        """Plays steps that are separated by semicolons, and gives the state after them."""
        self.process.stdin.write(f"{steps};show;".replace(";", "\n"))
        self.process.stdin.flush()
        state = self.process.stdout.readline()
        assert state, self.process.stderr.read()
        return json.loads(state)

    @property
    def page_process(self):
        """Its id, on Linux."""
        children = Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split()
        return next(int(each) for each in children if b"firmware.phone" in Path(f"/proc/{each}/cmdline").read_bytes())

    def pair(self, agent="iPhone"):
        phone = Phone(self.address, agent)
        phone.get(self("pair")["phone_link"])
        self("confirm")
        assert phone.get("/api/status").status_code == 200
        return phone

    def close(self):
        """Gives what it wrote in its log."""
        return self.process.communicate(timeout=PATIENCE)[1] if self.process.returncode is None else ""


class Phone(httpx.Client):
    def __init__(self, address, agent="iPhone"):
        headers = {"User-Agent": agent, "Origin": address}
        super().__init__(base_url=address, headers=headers, follow_redirects=True, trust_env=False, timeout=PATIENCE)

    @property
    def status(self):
        return self.get("/api/status").json()

    def text(self, path):
        return read(self.get(path))

    def forms(self, page, action):
        """The fields of each form with that action, on a page that is given by its path or as a response."""
        response = self.get(page) if isinstance(page, str) else page
        return [fields for path, fields in _Page(response.text).forms if path == action]

    def form(self, page, action):
        return self.forms(page, action)[0]

    def send_form(self, page, action, files=None, **typed):
        return self.post(action, data=self.form(page, action) | typed, files=files)


def read(response):
    """A page's words, as a person sees them."""
    return " ".join("".join(_Page(response.text).words).split())


class _Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.words = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag == "form":
            self.forms.append((named["action"], {}))
        elif tag == "input" and "value" in named:
            self.forms[-1][1][named["name"]] = named["value"]

    def handle_data(self, data):
        self.words.append(data)


class Ntfy:
    """A topic on a real ntfy server, which is not running until it is told to."""

    topic = "a-secret-topic-4f1c"

    def __init__(self, folder):
        self.port, self._settings = free_port(), folder / "ntfy.yml"
        self.url = f"ntfy://127.0.0.1:{self.port}/{self.topic}"
        # The tests ask it for its messages far more often than its usual limit allows.
        self._settings.write_text(f"listen-http: 127.0.0.1:{self.port}\nvisitor-request-limit-burst: 10000\n")

    @contextmanager
    def running(self):
        with subprocess.Popen(["ntfy", "serve", "--config", self._settings], stderr=subprocess.DEVNULL) as server:
            try:
                eventually(self._is_up)
                yield self
            finally:
                server.kill()

    def messages(self):
        lines = self._get(f"{self.topic}/json?poll=1").text.splitlines()
        return [f"{each['title']} {each['message']}" for each in map(json.loads, lines)]

    def wait_for(self, words):
        return eventually(lambda: next((each for each in self.messages() if words in each), None))

    def _is_up(self):
        with suppress(httpx.TransportError):
            return self._get("v1/health").is_success

    def _get(self, path):
        return httpx.get(f"http://127.0.0.1:{self.port}/{path}", trust_env=False)


@contextmanager
def chromium(path):
    """Real Chromium, for which `moes.local` is this machine and no other name exists."""
    from playwright.sync_api import sync_playwright

    rules = "--host-resolver-rules=MAP moes.local 127.0.0.1, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])
        try:
            yield browser
        finally:
            browser.close()


def paired_page(browser, cabinet, **options):
    """A page at a phone's size, which has been paired under a name that is not localhost."""
    size = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True, "user_agent": "iPhone"}
    page = browser.new_page(base_url=f"http://moes.local:{cabinet.port}", **size | options)
    page.goto(cabinet("pair")["phone_link"].replace("127.0.0.1", "moes.local"))
    assert page.locator(".check").inner_text() in cabinet("wait 1")["text"]
    cabinet("confirm")
    page.get_by_text("Since the last collection").wait_for()
    return page


def claim_number(state):
    return re.search(r"\b\d{4}\b", state["text"])[0]
