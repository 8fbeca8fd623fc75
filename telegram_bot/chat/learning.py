"""The lessons, in one private message that changes with each answer."""

import secrets

from telegram_bot.chat import opening
from telegram_bot.chat.context import Context
from telegram_bot.screens.buttons import Tap, button
from telegram_bot.store.jobs import Keyboard
from tutor import lessons
from tutor.players import Level


def learn(ctx: Context, _: str) -> None:
    if not ctx.private:
        ctx.lead_to_private("learn", "learn")
        return
    ctx.chat.lessons, screen = lessons.resume(ctx.lang, ctx.chat.lessons, secrets.randbits(32))
    ctx.post(screen.text, _keyboard(screen))
    ctx.store.chats.save(ctx.chat)


def tap_lesson(ctx: Context, token: str) -> None:
    if not ctx.private:
        raise ctx.decline("old_button")
    if token == lessons.GUIDED_GAME:
        ctx.chat.tutor, ctx.chat.taught = True, []
        ctx.store.chats.save(ctx.chat)
        opening.play(ctx, Level.FACIL)
        return
    pressed = lessons.press(ctx.lang, ctx.chat.lessons, token, secrets.randbits(32))
    if pressed is None:
        raise ctx.decline("old_lesson")
    ctx.chat.lessons, screen = pressed
    ctx.store.chats.save(ctx.chat)
    ctx.edit(screen.text, _keyboard(screen))


def _keyboard(screen: lessons.Screen) -> Keyboard:
    return [[button(text, Tap.LESSON, token) for text, token in row] for row in screen.buttons]
