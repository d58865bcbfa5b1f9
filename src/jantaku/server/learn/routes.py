"""The routes of the learn pages. Each module lists its own."""

from fastapi import APIRouter

from jantaku.server.learn import deck, drills, leaks, lessons, positions
from jantaku.server.learn.yaku import YakuList, yaku_list
from jantaku.server.messages import RulesChoice
from jantaku.server.site import TheSite

router = APIRouter()
for part in (lessons, positions, leaks, deck, drills):
    router.include_router(part.router)


@router.post("/api/yaku")
def yaku(choice: RulesChoice, site: TheSite) -> YakuList:
    return yaku_list(site.rules_of(choice))
