"""/start, /ayuda, and the buttons that stand in for every command."""

from telegram_bot.chat import coaching, learning, looking
from telegram_bot.chat.context import Context
from telegram_bot.screens.buttons import command, label, private_link, rows
from telegram_bot.store.jobs import Button, Keyboard
from telegram_bot.store.records import Status


def start(ctx: Context, text: str) -> None:
    """The private chat opens, perhaps through a link that says what for."""
    linked = {"learn": learning.learn, "review": coaching.review, "hint": coaching.hint}
    if not ctx.private:
        welcome(ctx)
    elif text in linked:
        linked[text](ctx, "")
    elif any(not match.private for match in looking.playing(ctx)):
        looking.dice(ctx, "")
    elif text == "dice":
        ctx.post(ctx.say("help.dice_will_come"))
    else:
        welcome(ctx)


def welcome(ctx: Context) -> None:
    # Adding the bot through its own link also sends /start.
    if not ctx.private and ctx.repeats("welcome"):
        return
    keys = [[command(ctx.lang, "play"), _learn(ctx)], [command(ctx.lang, "help")]]
    if ctx.private:
        url = f"https://t.me/{ctx.host.bot}?startgroup=play"
        keys[1].insert(0, Button(label(ctx.lang, "add_to_group"), url=url))
    ctx.post(ctx.say("help.welcome", private=ctx.private), keys)


def help_(ctx: Context, _: str) -> None:
    ctx.post(ctx.say("help.help", private=ctx.private), _everything(ctx))


def menu(ctx: Context, _: str) -> None:
    ctx.post(ctx.say("help.menu"), _everything(ctx))


def _learn(ctx: Context) -> Button:
    if ctx.private:
        return command(ctx.lang, "learn")
    return private_link(label(ctx.lang, "command", name="learn"), ctx.host.bot, "learn")


def _everything(ctx: Context) -> Keyboard:
    lang, match = ctx.lang, ctx.find_table()
    if match is None:
        at_table = [command(lang, "play")]
    else:
        names = ["table", "leave", "end"]
        if match.status is Status.PLAYING:
            names[1:1] = ["why"] if ctx.private else ["why", "cheat"]
        at_table = [command(lang, name, match.id) for name in names]
    general = ["rules", "tutor", "settings", "review", "profile"]
    general.append("forgetme" if ctx.private else "ranking")
    return rows(at_table, 3) + rows([_learn(ctx), *(command(lang, name) for name in general)], 4)
