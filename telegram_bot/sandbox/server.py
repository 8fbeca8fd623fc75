"""Starting and stopping the page, the stand-in and the bot together."""

import socket
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path

from aiohttp import web

from telegram_bot.app.server import Mount
from telegram_bot.sandbox.page import application
from telegram_bot.sandbox.session import Session
from telegram_bot.sandbox.standin import StandIn


async def serve(
    *,
    port: int,
    open_browser: bool,
    state_file: Path,
    limits: bool,
    run_bot: Callable[[str, str], Awaitable[None]],
    mount: Mount | None = None,
) -> None:
    """Serve the chat page on 127.0.0.1 for as long as `run_bot(api_url, token)` runs.

    Raises OSError for a busy port, before any file is touched, and ValueError for a state file
    that cannot be used.
    """
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", port)))
        session = Session(state_file, limits=limits)
        standin = StandIn(session.world, log=False)
        session.token, session.world.main_app = standin.token, mount is not None
        stack.push_async_callback(standin.stop)
        await standin.start()
        runner = web.AppRunner(
            application(session, mount),
            access_log=None,
            shutdown_timeout=0.1,
            handler_cancellation=True,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(url, flush=True)
        if open_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await run_bot(standin.url, standin.token)
