"""The coach's routes: those of `hints`, `reviews` and `playouts`, and these.

GET  /api/objective?objective=TEXT&players=N    the objective, checked and written plainly
POST /api/history/ID/take-over                  TakeOver -> RoomLink
"""

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from jantaku.server.coach import hints, playouts, reviews
from jantaku.server.coach.judges import TheChoice
from jantaku.server.coach.take_over import opening_at
from jantaku.server.history.source import TheSource
from jantaku.server.messages import NewRoom, RoomLink, RulesChoice, Settings
from jantaku.server.rooms.routes import opened
from jantaku.server.scene import Model
from jantaku.server.site import Caller

router = APIRouter()
for part in (hints, reviews, playouts):
    router.include_router(part.router)


class TakeOver(Model):
    deal: int  # from 0
    step: int  # from 0, as in the viewer's list of snapshots
    seat: int
    bots: list[str] = Field(min_length=1, max_length=3)  # for the other seats, taken in rotation
    afresh: bool = False  # whether all that the seat has not seen is dealt again


@router.get("/api/objective")
async def objective(choice: TheChoice, players: int) -> str:
    choice.check_objective(players)
    return "/".join(f"{points:.10g}" for points in choice.objective or ())


@router.post("/api/history/{id}/take-over")
async def take_over(source: TheSource, asked: TakeOver, player: Caller, request: Request) -> RoomLink:
    record = source.having(asked.deal, asked.seat)
    opening = await run_in_threadpool(opening_at, record, asked.deal, asked.step, asked.seat, asked.afresh)
    room = NewRoom(solo=True, settings=Settings(rules=RulesChoice.of(record.rules), bots=asked.bots))
    return await opened(request, player, room, opening)
