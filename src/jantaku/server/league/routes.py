"""All the routes of a club. Whoever has its id may read it, and its writers may change it."""

from fastapi import APIRouter

from jantaku.server.league import additions, imports, results, roster, settings, standings

router = APIRouter()
for part in (settings, standings, roster, results, additions, imports):
    router.include_router(part.router)
