"""What must be true of the database and the chats once a chaotic run is over."""

from collections import Counter, defaultdict

import engine
from engine import Deal, Obligar, Play, Settled, Steer, view
from telegram_bot.store.database import open_database
from telegram_bot.store.store import Store
from tests.crowd import keys
from tests.table import cups_in, dice_in
from tutor.parse import Choice


class Replayed:
    """A stored game, worked out again from its log alone."""

    def __init__(self, match, log):
        self.match, self.state = match, match.start()
        self.moves = []  # of people: (step, user, move)
        self.turns = {}  # the state at each step
        self.rulings = {}  # by log entry: (ruling, the step of the last person's move)
        self.public = set()  # dice that the rules show to all: opening rolls and montados
        step = 0
        replay = engine.replay(self.state, (entry.action for entry in log))
        for seq, (_, action, self.state, events) in enumerate(replay):
            if isinstance(action, Play | Obligar | Steer) and match.seats[action.seat].user:
                self.moves.append((step, match.seats[action.seat].user, _typed(action)))
            step += isinstance(action, Play | Deal | Obligar)
            self.turns[step] = self.state
            for event in events:
                if isinstance(event, Settled):
                    self.rulings[seq] = event, self.moves[-1][0] if self.moves else 0
                elif isinstance(event, engine.Rolled):
                    self.public.add(tuple(die for _, die in event.dice))
                elif isinstance(event, engine.Montado):
                    self.public.add(event.cup)

    def named(self, cups):
        return {name: cup for name, cup in zip(self.match.names, cups, strict=True) if any(cup)}

    def seen_by(self, user, state):
        return self.named(view(state, self.match.seat_of(user)).cups)


def _typed(action):
    if isinstance(action, Play):
        return str(action.move)
    if isinstance(action, Obligar):
        return str(action.form or Choice.DECLINE)
    return str(Choice[action.direction.name])


def check(tg, parties):
    count = Counter()
    assert tg.token.partition(":")[2] not in tg.bot.output
    assert "\u20e3" not in tg.bot.output and "cups" not in tg.bot.output
    with open_database(tg.bot.db) as db:
        store = Store(db)
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert store.outbox.size() == 0
        for party in parties:
            matches = map(store.tables.get, store.places.all_in(party.chat.id))
            games = {match.id: Replayed(match, store.tables.log(match.id)) for match in matches}
            assert len(games) == party.games, "an update was lost, or applied twice"
            _check_logs(party, games)
            _check_ratings(db, party, games)
            _check_group(party, games)
            _check_private(tg, party, games)
            count["games finished"] += len(games)
            count["moves answered"] += len(party.moves)
            count["dice pop-ups checked"] += len(party.looks)
            count["group messages checked"] += len(party.shown)
    return count


def _check_logs(party, games):
    answered = defaultdict(list)
    for tapped in party.moves:
        answered[tapped.table].append(tapped[1:])
    for table, game in games.items():
        assert game.match.public.winner is not None, f"table {table} did not finish"
        assert game.state == game.match.game, f"table {table} does not replay"
        assert game.moves == answered[table], f"table {table}: {game.moves} {answered[table]}"


def _check_ratings(db, party, games):
    users = sorted(user.id for user in party.users)
    for table in games:
        rows = db.execute("SELECT user FROM results WHERE table_id = ? ORDER BY user", (table,))
        assert [user for (user,) in rows] == users, f"table {table} is not scored once"
    rated = db.execute("SELECT games FROM ratings WHERE chat = ?", (party.chat.id,)).fetchall()
    assert rated == [(len(games),)] * len(users)


def _check_group(party, games):
    """A cup is shown only in its own reveal, after the call; and every reveal is shown."""
    public, revealed = set().union(*(game.public for game in games.values())), set()
    for message, last_tapped in party.shown:
        cups = {}
        for why in keys(message, "w:"):
            table, seq = map(int, why.split(":")[1:])
            ruling, step = games[table].rulings[seq]
            assert not step or last_tapped >= (table, step), f"revealed early: {message.text}"
            cups = games[table].named(ruling.cups)
            assert cups_in(message.text) == cups, message.text
            revealed.add((table, seq))
        for line in message.text.splitlines():
            own = cups and (line.startswith("Paso ") or cups_in(line).items() & cups.items())
            assert own or dice_in(line) in {(), *public}, f"dice in the group: {message.text}"
    assert revealed == {(table, seq) for table, game in games.items() for seq in game.rulings}


def _check_private(tg, party, games):
    for table, step, made, user, text in party.looks:
        game = games[table]
        # A board that was sent twice may be behind the game, which is at most at the next move.
        latest = game.moves[made][0] if made < len(game.moves) else max(game.turns)
        allowed = [game.seen_by(user, game.turns[at]) for at in range(step, latest + 1)]
        assert cups_in(text) in allowed, f"table {table} steps {step} to {latest}: {text}"
        assert len(dice_in(text)) == sum(map(len, cups_in(text).values()))
    for user in party.users:
        allowed = [g.seen_by(user.id, state) for g in games.values() for state in g.turns.values()]
        messages = tg.world.chats[user.id].messages.values()
        assert messages, "no dice were sent in private"
        for message in messages:
            assert cups_in(message.text) in allowed, message.text
