"""What Telegram shows about the bot before anyone has written to it."""

from collections.abc import Callable

from telegram import Bot

from tutor.text import DEFAULT_LANGUAGE, LANGUAGES, plain, say

_METHODS = {"description": "MyDescription", "short_description": "MyShortDescription"}


async def describe(bot: Bot, may_replace: Callable[[str], bool]) -> bool:
    """Set both descriptions in every language, unless the host has their own and keeps it."""
    changes, theirs = [], []
    for lang in LANGUAGES:
        which = {"language_code": "" if lang == DEFAULT_LANGUAGE else lang}
        for field, method in _METHODS.items():
            ours = plain(say(lang, f"hosting.{field}"))
            reply = await bot.do_api_request(f"get{method}", which)
            present = reply.get(field) if isinstance(reply, dict) else None
            if present != ours:
                changes.append((f"set{method}", {field: ours, **which}))
                theirs.append(present)
    if (own := next(filter(None, theirs), None)) and not may_replace(own):
        return False
    for method, fields in changes:
        await bot.do_api_request(method, fields)
    return True
