"""The ceiling: plain aiohttp answers and edits side by side, and stores nothing."""

import asyncio
import os

import aiohttp


async def main():
    base = f"{os.environ['DUDO_API_URL']}/bot{os.environ['TELEGRAM_BOT_TOKEN']}"
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:

        async def call(method, **fields):
            async with session.post(f"{base}/{method}", json=fields) as response:
                return (await response.json())["result"]

        offset, running = 0, set()
        while True:
            for update in await call("getUpdates", offset=offset, timeout=25):
                offset, tap = update["update_id"] + 1, update["callback_query"]
                message = tap["message"]
                both = asyncio.gather(
                    call("answerCallbackQuery", callback_query_id=tap["id"]),
                    call(
                        "editMessageText",
                        chat_id=message["chat"]["id"],
                        message_id=message["message_id"],
                        text=tap["id"],
                        reply_markup=message["reply_markup"],
                    ),
                )
                running.add(both)
                both.add_done_callback(running.discard)


if __name__ == "__main__":
    asyncio.run(main())
