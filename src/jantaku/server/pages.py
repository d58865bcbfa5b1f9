"""The pages. Their addresses are public, since people bookmark and share them.

All that lies under /api and /static is private: it passes between these pages and this server, which change together.
"""

from collections.abc import Callable
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

WEB = Path(__file__).parents[1] / "web"
PAGES = {
    "/": "index.html",
    "/room/{id}": "room.html",
    "/recover": "recovery/index.html",
    "/history": "history/index.html",
    "/replay": "history/replay.html",
    "/learn": "learn/index.html",
    "/lesson": "learn/lesson.html",
    "/drill": "learn/drill.html",
    "/deck": "learn/deck.html",
    "/leaks": "learn/leaks.html",
    "/position": "learn/position.html",
    "/position/edit": "learn/editor.html",
    "/calculator": "club/calculator.html",
    "/club": "club/index.html",
    "/club/sheet/{id}": "club/sheet.html",
    "/event/{id}": "event/index.html",
    "/event/{id}/desk": "event/desk.html",
    "/event/{id}/screen": "event/screen.html",
    "/event/{id}/print": "event/print.html",
    "/event/{id}/report": "event/print.html",
    "/club/{id}": "club/standings.html",
    "/club/{id}/members/{member}": "club/member.html",
}


def framed(file: str, status: int = 200) -> HTMLResponse:
    frame, own = ((WEB / name).read_text("utf-8") for name in ("frame.html", file))
    return HTMLResponse(frame.replace("<!-- the page -->", own), status)


def _route(file: str) -> Callable[[], HTMLResponse]:
    return lambda: framed(file)


router = APIRouter()
for path, file in PAGES.items():
    router.add_api_route(path, _route(file), methods=["GET", "HEAD"])
