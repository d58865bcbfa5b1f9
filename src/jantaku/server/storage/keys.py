"""The keys in links, of which only hashes are stored.

A key is made from a browser's cookie and a stored salt. So that browser can show its link again, and nobody can work
the link out from the database.
"""

import hmac
import secrets
import time
from typing import Literal

from sqlalchemy import Connection, Select, delete, insert, select

from jantaku.server.storage.people import Browser, hashed
from jantaku.server.storage.tables import link_keys

Purpose = Literal["write", "own", "recover"]


def issue(connection: Connection, subject: str, purpose: Purpose, browser: Browser) -> str:
    """The same key each time, until it is withdrawn."""
    its_own = link_keys.c.subject == subject, link_keys.c.purpose == purpose, link_keys.c.browser == browser.id
    stored = connection.scalar(select(link_keys.c.salt).where(*its_own).order_by(link_keys.c.created))
    salt = stored or secrets.token_hex(16)
    key = hmac.digest(browser.token.encode(), salt.encode(), "sha256").hex()[:32]
    if stored is None:
        _add(connection, key, subject=subject, purpose=purpose, browser=browser.id, salt=salt)
    return key


def issue_once(connection: Connection, subject: str, purpose: Purpose) -> str:
    """A key that cannot be shown again. It replaces any other for that purpose."""
    key = secrets.token_hex(16)
    withdraw(connection, [subject], purpose)
    _add(connection, key, subject=subject, purpose=purpose)
    return key


def subject_of(connection: Connection, key: str, purpose: Purpose) -> str | None:
    is_it = link_keys.c.hash == hashed(key), link_keys.c.purpose == purpose
    subject: str | None = connection.scalar(select(link_keys.c.subject).where(*is_it))
    return subject


def is_issued(connection: Connection, subject: str, purpose: Purpose) -> bool:
    any_key = select(link_keys.c.hash).where(link_keys.c.subject == subject, link_keys.c.purpose == purpose)
    return connection.scalar(any_key.limit(1)) is not None


def withdraw_issued_by(connection: Connection, browsers: list[str]) -> None:
    connection.execute(delete(link_keys).where(link_keys.c.browser.in_(browsers)))


def withdraw(connection: Connection, subjects: list[str] | Select[str], purpose: Purpose) -> None:
    connection.execute(delete(link_keys).where(link_keys.c.subject.in_(subjects), link_keys.c.purpose == purpose))


def _add(connection: Connection, key: str, **about: str) -> None:
    connection.execute(insert(link_keys).values(hash=hashed(key), created=time.time(), **about))
