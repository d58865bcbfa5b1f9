"""Several browsers at one application, in this process."""

import secrets

from fastapi.testclient import TestClient

from jantaku.server.app import create_app
from jantaku.server.site import Site
from jantaku.server.storage.people import hashed
from jantaku.server.storage.store import Store
from tests.club.phone import Phone


def open_site(data, site=None):
    return TestClient(create_app(site or Site(pace=0), Store(data)), "http://localhost")


def run_sql(web, statement, *values):
    with web.app.state.store.writing() as connection:
        result = connection.exec_driver_sql(statement, values)
        return result.all() if result.returns_rows else None


class Browser(Phone):
    def __init__(self, web, token=None):
        self.web = web
        self.token = token or secrets.token_urlsafe(32)
        self.id = hashed(self.token)
        self.cookie = {"Cookie": f"jantaku={self.token}"}

    def request(self, method, path, **options):
        return self.web.request(method, path, headers=self.cookie, **options)

    def recovery_key(self):
        return self.post("/api/recovery/link")["link"].partition("#key=")[2]
