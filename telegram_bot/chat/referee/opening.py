"""Starting a refereed game, and finding the one that a message is about."""

import re
import time

from engine import MAX_PLAYERS, MIN_PLAYERS, HouseRules
from telegram_bot.chat.context import Context
from telegram_bot.chat.referee import panels
from telegram_bot.club.refereeing.game import Game, Player
from telegram_bot.screens.names import tidy
from telegram_bot.screens.referee import Verb
from telegram_bot.store.referee import Sheet
from telegram_bot.tables.timing import DAY
from tutor.parse import fold
from tutor.text import LANGUAGES, data

_ANDS = "|".join(word for lang in LANGUAGES for word in data(lang, "referee")["and"])
_AND = re.compile(rf"\s(?:{_ANDS})\s")
_COMMA = re.compile(r"[,;\n]")


def is_a_list(text: str) -> bool:
    return bool(_COMMA.search(text) or _AND.search(text))


def named(ctx: Context, text: str, seated: list[Player]) -> list[Player]:
    """Those already seated, and then the players that `text` lists."""
    parts = [name for part in _COMMA.split(text) for name in _AND.split(part)]
    if len(parts) == 1 and not seated:
        parts = text.split()
    elif not _COMMA.search(text) and len(parts) > 1 and len(parts[0].split()) > 1:
        raise panels.decline(ctx, "use_commas")
    players = list(seated)
    for name in filter(None, (tidy(part.strip(" .").lstrip("@")) for part in parts)):
        if fold(name) in (me for lang in LANGUAGES for me in data(lang, "referee")["myself"]):
            players = with_player(ctx, players, Player(ctx.name, ctx.user))
        else:
            own = fold(name) == fold(ctx.name)
            players = with_player(ctx, players, Player(name, ctx.intent.user if own else None))
    return players


def with_player(ctx: Context, players: list[Player], player: Player) -> list[Player]:
    if len(players) >= MAX_PLAYERS:
        raise panels.decline(ctx, "how_many", least=MIN_PLAYERS, most=MAX_PLAYERS)
    if fold(player.name) in (fold(other.name) for other in players):
        raise panels.decline(ctx, "namesakes", name=player.name)
    if player.user and player.user in (other.user for other in players):
        raise ctx.decline("already_seated")
    return [*players, player]


def begin(ctx: Context, players: list[Player] | None, rules: HouseRules | None = None) -> None:
    """With no players, people sit down by button."""
    if players is not None and len(players) < MIN_PLAYERS:
        raise panels.decline(ctx, "how_many", least=MIN_PLAYERS, most=MAX_PLAYERS)
    if not ctx.private and ctx.chat.lang is None:
        ctx.chat.lang = ctx.lang
        ctx.store.chats.save(ctx.chat)
    game = Game(players or [], rules or ctx.chat.settings.rules, begun=players is not None)
    sheet = Sheet(game, ctx.intent.chat, ctx.intent.user)
    ctx.store.refereed.add(sheet, time.time())
    panels.post(ctx, sheet)


def by_id(ctx: Context, game: int) -> Sheet | None:
    """That game, if this chat has anything to do with it."""
    sheet, chat = ctx.store.refereed.get(game), ctx.intent.chat
    return sheet if sheet and (chat == sheet.chat or chat in sheet.users) else None


def replied_to(ctx: Context) -> Sheet | None:
    found = re.match(rf"{Verb.REFEREE}:([0-9]{{1,9}}):", ctx.intent.reply_data or "")
    return by_id(ctx, int(found[1])) if found else None


def meant(ctx: Context) -> Sheet | None:
    """The game that is answered; else the sender's fixture, their own game, or the chat's."""
    if sheet := replied_to(ctx):
        return sheet
    records, chat, user = ctx.store.refereed, ctx.intent.chat, ctx.intent.user
    for sheet in records.naming(user) if user else ():
        if sheet.game.fixture and not sheet.game.closed and (ctx.private or sheet.chat == chat):
            return sheet
    here = [
        sheet
        for sheet in records.in_chat(chat, since=time.time() - DAY)
        if not sheet.game.fixture and chat in sheet.panels and sheet.panels[chat].topic == ctx.topic
    ]
    return min(here, key=lambda s: (not s.game.running, user not in s.users), default=None)


def check_may_keep(ctx: Context, sheet: Sheet) -> None:
    """One phone goes round a table, so anyone may; but a tournament's score is its players'."""
    if sheet.game.fixture and sheet.game.seat_of(ctx.user) is None:
        raise panels.decline(ctx, "players_only")
