import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jantaku import EntryError, Rules, Scoresheet
from jantaku.club import Abort, Chombo, Draw, Penalty, Ron, Tsumo, Win
from jantaku.club.entries import Change, Correction, Deal, Mark, Stop
from jantaku.club.journal import Journal
from jantaku.rules.presets import PRESETS
from jantaku.server.storage.columns import JsonOf

UNDO = "undo"


def steps(players):
    seat = st.integers(0, players - 1)
    seats = st.lists(seat, unique=True)
    win = st.builds(Win, seat, st.integers(1, 8), st.sampled_from([30, 40, 20, 25, 70])) | st.builds(
        Win, seat, yakuman=st.integers(1, 2), liable=st.none() | seat
    )
    wins = st.lists(win, min_size=1, max_size=3, unique_by=lambda win: win.winner)
    entry = st.one_of(
        st.builds(Ron, seat, wins.map(lambda wins: wins[:1])),
        st.builds(Ron, seat, wins, on_riichi=st.booleans()),
        st.builds(Tsumo, win),
        st.builds(Draw, seats, nagashi=st.just([]) | seats),
        st.builds(Abort, st.sampled_from(["nine-terminals", "four-riichi", "triple-ron"])),
        st.builds(Chombo, seat),
        st.builds(Penalty, seat, st.just(8000)),
    )
    mark = st.builds(Mark, st.sampled_from(["riichi", "riichi", "riichi", "dead"]), seat)
    correction = st.builds(Correction, st.integers(0, 5), st.none() | entry, insert=st.booleans())
    kinds = [entry] * 8 + [mark] * 5 + [correction] * 4 + [st.just(UNDO)] * 3 + [st.just(Stop())]
    return st.lists(st.sampled_from(kinds).flatmap(lambda kind: kind), min_size=15, max_size=40)


def rewritten(paper, step):
    """What a scorer with a pencil and a rubber would have: a list of (entry, its marks), and this deal's marks."""
    lines, marks = list(paper[0]), paper[1]
    if isinstance(step, Mark):
        return lines, [*marks, step]
    if isinstance(step, Deal):
        return [*lines, (step, marks)], []
    if not isinstance(step, Correction):
        return [*lines, (step, [])], marks
    old_marks = [] if step.insert else lines.pop(step.line)[1]
    if step.entry:
        lines.insert(step.line, (step.entry, old_marks if isinstance(step.entry, Deal) else []))
    return lines, marks


def entered_cleanly(rules, paper):
    sheet = Scoresheet(rules)
    for entry, marks in paper[0]:
        if isinstance(entry, Stop) and sheet.is_over:
            # A correction has ended the game sooner. The stop stays on the sheet, though nobody could enter it now.
            sheet._journal = Journal(rules, [*sheet._journal.changes, entry])
            continue
        for change in [*marks, entry]:
            sheet.enter(change)
    for mark in paper[1]:
        sheet.enter(mark)
    return sheet


def state(sheet):
    return sheet._journal.reckoning


@pytest.mark.parametrize("preset", PRESETS)
def test_any_entries_undos_and_corrections_equal_the_clean_game_and_conserve_points(preset, scale):
    rules = Rules.preset(preset)

    @settings(max_examples=scale(12, 300))
    @given(steps(rules.players))
    def check(steps):
        sheet, papers = Scoresheet(rules), [([], [])]
        for step in steps:
            before = state(sheet)
            try:
                sheet.undo() if step == UNDO else sheet.enter(step)
            except EntryError:
                assert state(sheet) == before
                continue
            papers = papers[:-1] if step == UNDO else [*papers, rewritten(papers[-1], step)]
            assert state(sheet) == state(entered_cleanly(rules, papers[-1]))
            assert sum(sheet.scores) + 1000 * sheet.sticks == rules.start_points * rules.players
            assert sum(sheet.results()) == -taken_off(sheet)
        assert Journal(rules, stored(list[Change], sheet._journal.changes)).reckoning == state(sheet)

    check()


def stored(kind, value):
    column = JsonOf(kind)
    return column.process_result_value(column.process_bind_param(value, None), None)


def taken_off(sheet):
    rules, entries = sheet.rules, [line.entry for line in sheet.lines]
    chombos = sum(isinstance(entry, Chombo) for entry in entries) if rules.chombo == "penalty" else 0
    lost_sticks = sheet.sticks if rules.leftover_sticks == "nobody" else 0
    penalties = sum(entry.points for entry in entries if isinstance(entry, Penalty))
    return penalties + chombos * rules.chombo_penalty + 1000 * lost_sticks
