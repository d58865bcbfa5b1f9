"""The database's tables as they are now. `migrations` says how they came to be. Times are seconds since 1970."""

from typing import Any

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

from jantaku.club.book import Reckoning
from jantaku.club.entries import Change
from jantaku.club.standings import Finish
from jantaku.server.storage.columns import EveryOption, JsonOf

# SQLite leaves constraints unnamed, and a migration can only alter those that have names.
metadata = MetaData(naming_convention={"ix": "ix_%(column_0_label)s", "fk": "fk_%(table_name)s_%(column_0_name)s"})
# The `info` of a column that holds a person's id, alone or in JSON. Its rows follow them through a recovery link.
PERSON = {"holds": "person"}

# Only those that a recovery link has joined to another person, or that were signed out.
browsers = Table(
    "browsers",
    metadata,
    Column("id", String, primary_key=True),  # the hash of its cookie
    Column("person", String, nullable=False, index=True, info=PERSON),
)

link_keys = Table(
    "link_keys",
    metadata,
    Column("hash", String, primary_key=True),
    Column("subject", String, nullable=False, index=True, info=PERSON),  # a shared thing, or a person to recover
    Column("purpose", String, nullable=False),
    Column("browser", String),  # that can show the key again, with the salt
    Column("salt", String),
    Column("created", Float, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("host", String, nullable=False, info=PERSON),
    Column("solo", Boolean, nullable=False),
    Column("members", JsonOf(dict[str, str]), nullable=False, info=PERSON),  # names by player, in order of joining
    Column("rules", EveryOption, nullable=False),
    Column("bots", JsonOf(list[str]), nullable=False),
    Column("turn_seconds", Float),  # this and the bank are null where there is no clock
    Column("bank_seconds", Float),
    Column("claim_seconds", Float, nullable=False),
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), index=True),  # the latest
    Column("created", Float, nullable=False),
    Column("used", Float, nullable=False, server_default="0", index=True),  # when its lobby last changed
    Column("back", String),  # at an event's table, the path of the event's page
    Column("last_deal", Integer),  # from 0, where an event's time has run out
)

games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("preset", String, nullable=False),
    Column("secret", String, nullable=False),  # from which each wall's salt comes
    Column("started", Float, nullable=False),
    Column("updated", Float, nullable=False),
    Column("finished", Float),
    Column("record", LargeBinary, nullable=False),  # our own format, gzipped; the deal in play has no moves in it
    Column("taken_over", Boolean, nullable=False),  # it began in the middle of a record
)

seats = Table(
    "seats",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", String, index=True, info=PERSON),  # null for a bot
    Column("name", String, nullable=False),
    Column("place", Integer),  # this and the rest once the game is over
    Column("score", Integer),
    Column("uma", Integer),
    Column("result", Integer),
    Column("deals", Integer),
    Column("wins", Integer),
    Column("deal_ins", Integer),
    Column("riichis", Integer),
    Column("calls", Integer),
)

# Of the deals in play only.
moves = Table(
    "moves",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("action", String, nullable=False),
    sqlite_with_rowid=False,
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False, index=True, info=PERSON),
    Column("name", String, nullable=False),
    Column("rules", EveryOption, nullable=False),
    Column("created", Float, nullable=False),
    Column("stamp", Integer, nullable=False, server_default="0"),  # counts the changes that its standings would show
)

sheets = Table(
    "sheets",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, nullable=False, index=True, info=PERSON),
    Column("club", String, ForeignKey("clubs.id"), index=True),
    Column("rules", EveryOption, nullable=False),
    Column("names", JsonOf(list[str]), nullable=False),
    Column("changes", JsonOf(list[Change]), nullable=False),  # applied again only when the sheet is changed
    Column("reckoning", JsonOf(Reckoning), nullable=False),  # what came of them, which no later release works out anew
    Column("revision", Integer, nullable=False),  # counts changes and undos
    Column("is_over", Boolean, nullable=False),
    Column("timer_left", Float),  # seconds, at `timer_since`; null where there is no timer
    Column("timer_since", Float),  # null while it is paused
    Column("created", Float, nullable=False),
    Column("stamp", Integer, nullable=False),  # counts everything that a follower should see
    Column("ended", Float),  # null while it is played, and where it ended before this was kept
    Column("event", String, index=True),
    Column("last_deal", Integer),  # how many it may have, once time was called in its event
)

writers = Table(
    "writers",
    metadata,
    Column("subject", String, primary_key=True),  # a thing that is shared by links
    Column("player", String, primary_key=True, index=True, info=PERSON),
)

club_games = Table(
    "club_games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("club", String, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("source", String, nullable=False),  # table, online, slip or import
    Column("reference", String),  # the sheet or the online game
    Column("date", Date, nullable=False),
    Column("finishes", JsonOf(tuple[Finish, ...]), nullable=False),
    Column("rules", JsonOf(dict[str, Any] | None)),  # a preset and its changes; null for the club's present rules
    Column("batch", Integer, index=True),  # the import that brought it
    Column("label", String, nullable=False, server_default=""),  # what the imported file called it
    Column("is_removed", Boolean, nullable=False, server_default="0"),  # from the standings, until it is put back
    UniqueConstraint("club", "reference", name="once_in_a_club"),
    Index("ix_club_games_in_order", "club", "is_removed", "date", "id", "batch"),
    sqlite_autoincrement=True,
)

club_members = Table(
    "club_members",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("club", String, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("country", String, nullable=False),
    Column("number", String, nullable=False),
    Column("team", String, nullable=False),
    Column("is_active", Boolean, nullable=False),
    Column("merged_into", Integer, index=True),  # a member that is not itself merged
)

# Every name that a member has had, so that an old file or sheet still finds them.
member_names = Table(
    "member_names",
    metadata,
    Column("club", String, primary_key=True),
    Column("spelling", String, primary_key=True),  # this and the key are as `club.names` gives them
    Column("key", String, nullable=False, index=True),
    Column("member", Integer, ForeignKey("club_members.id", ondelete="CASCADE"), nullable=False, index=True),
)

club_seasons = Table(
    "club_seasons",
    metadata,
    Column("id", String, primary_key=True),
    Column("club", String, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", String, nullable=False),
    Column("since", Date),  # either end may be open
    Column("until", Date),
    Column("min_games", Integer, nullable=False),
    Column("best", Integer),
)

club_imports = Table(
    "club_imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("club", String, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("name", String, nullable=False),  # of the file
    Column("created", Float, nullable=False),
    Column("is_in_force", Boolean, nullable=False, server_default="0"),  # not until all is written, nor after an undo
    Column("added", Integer, nullable=False),
    Column("changed", Integer, nullable=False),
    Column("newcomers", JsonOf(list[int]), nullable=False),  # the members that it made active
    Column("replacements", String, nullable=False),  # JSON: for each game its id, and its date and finishes twice
    sqlite_autoincrement=True,
)

# Records opened in the replay viewer, compressed, so that a link to one goes on working.
opened_files = Table(
    "opened_files",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, nullable=False, index=True, info=PERSON),
    Column("name", String, nullable=False),
    Column("opened", Float, nullable=False, index=True),
    Column("failure", String, nullable=False),  # where it does not verify, if anywhere
    Column("record", LargeBinary, nullable=False),
    Column("shown", LargeBinary),  # after a failure, the part that can be drawn
)
