"""With pacing on, against a stand-in that enforces Telegram's limits."""

import random
from collections import deque

import pytest

from telegram_bot.net.pacing import GROUP_WRITES, LONGEST_GAP, next_write
from telegram_bot.sandbox.standin.limits import Limits
from tests.crowd import during, gather
from tests.harness import Harness
from tests.table import seat

WRITES = ("sendMessage", "editMessageText", "sendPhoto")


@pytest.fixture
def paced(tmp_path):
    with Harness(tmp_path, limits=True, env={"DUDO_PACING": "on"}) as tg:
        tg.bot.start()
        yield tg
        assert not [call for call in tg.calls() if call.status == 429]
        assert " ERROR " not in tg.bot.output


def writes_to(tg, room):
    return [call for call in tg.calls(*WRITES) if call.params["chat_id"] == room.id]


@pytest.mark.parametrize("eagerness", [0, 2, 10])
def test_a_group_stays_within_its_minute_and_never_waits_long(eagerness):
    rng, limits, recent, now = random.Random(eagerness), Limits(), deque(maxlen=GROUP_WRITES), 0
    for _ in range(2000):
        wanted = now + rng.random() ** 4 * eagerness
        now = max(wanted, next_write(recent, group=True))
        assert now - wanted <= LONGEST_GAP + 1e-6
        limits.spend(-1, now)
        recent.append(now)
    assert eagerness or 2000 / now * 60 > 19


def test_many_tables_share_the_overall_limit_fairly_with_no_429(paced):
    parties = paced.run(gather(paced, 45, people=2))

    async def three_turns(party):
        for _ in range(3):
            assert await party.turn()

    paced.run(during(120, [three_turns(party) for party in parties]))
    paced.settle()
    for party in parties:
        count = party.count
        assert len(party.moves) == 3
        assert count["writes"] <= 3 + count["rounds"] + count["lobby"]
    # No table had its third write before every table had had its first.
    groups = [c.params["chat_id"] for c in paced.calls(*WRITES) if c.params["chat_id"] < 0]
    last_to_start = max(groups.index(party.chat.id) for party in parties)
    assert max(groups[:last_to_start].count(party.chat.id) for party in parties) <= 2


def test_taps_are_answered_while_writes_wait_and_superseded_boards_are_dropped(tg):
    people = [tg.user(f"Jugador {n}") for n in range(10)]
    room = tg.group(*people)
    people[0].command(room, "/cacho")
    tg.fail("editMessageText", 429, retry_after=3600)
    for person in people[1:]:
        assert person.tap(room, "Unirme", settle=False).text
        tg.wait_for(lambda: tg.refused)
    tg.bot.restart()
    assert [call.status for call in writes_to(tg, room)] == [200, 429, 200]
    assert all(person.name in room.last.text for person in people)


def test_the_computers_moves_ride_in_one_write(tg):
    table = seat(tg, players=1, begin=False)
    (ana,) = table.people
    ana.command(table.room, "/bot facil normal experto normal facil")
    ana.tap(table.room, "Empezar")
    for _ in range(8):
        if table.over:
            break
        writes, reveals = len(writes_to(tg, table.room)), len(table.reveals)
        table.move(table.board.buttons[0])
        assert len(writes_to(tg, table.room)) - writes == 1 + len(table.reveals) - reveals
    computers = "SELECT count(*) FROM actions WHERE json_extract(action, '$.seat') > 0"
    assert tg.bot.query(computers)[0][0] >= 8


def test_a_spammer_is_refused_once_and_cannot_use_up_the_tables_writes(paced):
    table, spammer = seat(paced), paced.user("Spam")
    spammer.join(table.room)
    player, board, before = table.turn, table.board, len(writes_to(paced, table.room))
    for command in ("/ayuda", "/reglas", "/dudo", "/ranking", "/unirme", "/regla paso") * 15:
        spammer.command(table.room, command, settle=False)
    assert not player.tap(board, table.bids[0], settle=False).text
    assert "despacio" in spammer.tap(board, "Menú").text
    written = [call.params["text"] for call in writes_to(paced, table.room)[before:]]
    assert len(written) == 4 + 1 + 1
    assert sum("despacio" in text for text in written) == 1
    assert "Te toca" not in written[-1], "the board waited behind the spam"
    table.waiting.command(table.room, "/ayuda")
    assert len(writes_to(paced, table.room)) == before + 7


@pytest.mark.parametrize("rate", [3, 60])
def test_the_overall_rate_is_the_hosts_to_set(idle, rate):
    people = [idle.user(f"Jugador {n}") for n in range(3 * rate if rate < 30 else rate)]
    for person in people:
        person.say(person.private, "/start")
    # No reply comes, so what has arrived is all that the bot lets itself have under way.
    idle.fail("sendMessage", "slow", times=rate, seconds=20)
    idle.bot.start(DUDO_PACING="on", DUDO_SEND_RATE=rate)
    idle.wait_for(lambda: sum(bool(p.private.from_bot) for p in people) == rate, timeout=15)
    assert not idle.calls("sendMessage")
    idle.standin.release()
    idle.settle()
    times = sorted(call.time for call in idle.calls("sendMessage"))
    assert len(times) == len(people)
    assert all(later - first >= 1 for first, later in zip(times, times[rate:], strict=False))
