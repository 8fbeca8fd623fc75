"""Scoring a finished game, in the transaction that finishes it."""

import logging
from collections import Counter

from openskill.models import PlackettLuce

from telegram_bot.chat import history
from telegram_bot.store.club import Standing
from telegram_bot.store.records import Match
from telegram_bot.store.store import Store

START_POINTS = 1000
POINTS_PER_UNIT = 20

log = logging.getLogger(__name__)
_MODEL = PlackettLuce()


def points(standing: Standing) -> int:
    """The skill that a player very likely has, so that one lucky night does not top the list."""
    ordinal = _MODEL.rating(standing.mu, standing.sigma).ordinal()
    return round(START_POINTS + POINTS_PER_UNIT * ordinal)


def score(store: Store, match: Match, outcome: history.Outcome) -> None:
    """Note each person's result, and rate them by their order among themselves."""
    people = [(s, user) for s in outcome.order if (user := match.seats[s].user) is not None]
    for seat, user in people:
        won = Counter(won=seat == match.table.winner)
        store.club.add_result(match.id, user, outcome.tallies[seat] + won)
    if len(people) < 2:
        return
    known = {standing.user: standing for standing in store.club.standings(match.chat)}
    before = [
        known.get(user) or Standing(user, "", _MODEL.mu, _MODEL.sigma, 0, 0) for _, user in people
    ]
    rated = _MODEL.rate([[_MODEL.rating(old.mu, old.sigma)] for old in before])
    for (seat, user), old, (new,) in zip(people, before, rated, strict=True):
        wins = old.wins + (seat == match.table.winner)
        standing = Standing(user, match.names[seat], new.mu, new.sigma, old.games + 1, wins)
        store.club.save_standing(match.chat, standing)


def score_old_games(store: Store) -> None:
    """Score, oldest first, the games that finished before there were ratings."""
    while True:
        with store.transaction(durable=False):
            if (table := store.club.take_unrated()) is None:
                return
            try:
                if match := store.tables.get(table):
                    score(store, match, history.outcome(match, store.tables.log(match)))
            except ValueError:
                log.exception("table %s does not replay, so it is not rated", table)
