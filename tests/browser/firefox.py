"""A stock Firefox, driven over WebDriver BiDi, since Playwright drives only its own build."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PATIENCE = 120  # seconds
# Without names or a proxy, the browser reaches nothing but the test's own server.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "intl.accept_languages": "en",
    "ui.prefersReducedMotion": 1,
}


@contextmanager
def open_firefox(program, profile):
    profile.mkdir()
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    log = profile / "output.log"
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            address = _until(lambda: re.search(r"ws://127\.0\.0\.1:\d+", log.read_text()), "Firefox to listen")[0]
            with connect(f"{address}/session", open_timeout=PATIENCE, ping_interval=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.kill()


def _until(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.1)
    return found


class Tab:
    """The few methods of Playwright's page that a smoke test needs. `errors` are the console's."""

    def __init__(self, socket):
        self.errors = []
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        """Its value must be a string, a number or a boolean."""
        answer = self._call("script.evaluate", expression=expression, target=self._target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"].get("value")

    def wait_for_selector(self, selector):
        def find():
            locator = {"type": "css", "value": selector}
            answer = self._send("browsingContext.locateNodes", context=self._context, locator=locator, maxNodeCount=1)
            return answer.get("result", {}).get("nodes")  # there is none while the page is being replaced

        return _until(find, selector)[0]

    def click(self, selector):
        self.wait_for_selector("body:not(:has(.shield))")
        origin = {"type": "element", "element": {"sharedId": self.wait_for_selector(selector)["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": type, "button": 0} for type in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._call("input.performActions", context=self._context, actions=[mouse])

    @property
    def _target(self):
        return {"context": self._context}

    def _call(self, method, **params):
        answer = self._send(method, **params)
        assert answer["type"] == "success", answer
        return answer["result"]

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE))).get("id") != id:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        return message
