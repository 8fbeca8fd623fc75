"""The stand-in as python-telegram-bot sees it."""

import asyncio
import io
import time
from contextlib import asynccontextmanager

import aiohttp
import pytest
import telegram
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from PIL import Image
from telegram import error

from telegram_bot.sandbox.standin import Fault, People, StandIn, World

pytestmark = pytest.mark.filterwarnings("ignore:.*attribute `retry_after`")


class Wired:
    def __init__(self):
        self.world = World()
        self.people, self.standin = People(self.world), StandIn(self.world)
        self.ana = self.people.add_user("Ana")
        self.group = self.people.add_group("G", [self.ana])

    def say(self, *texts):
        for text in texts:
            self.people.say(self.ana, self.world.chats[self.ana.id], text)

    async def poll(self, **params):
        return [(u.update_id, u.message.text) for u in await self.bot.get_updates(**params)]


@asynccontextmanager
async def wired():
    w = Wired()
    url = await w.standin.start()
    try:
        async with telegram.Bot(w.standin.token, f"{url}/bot") as w.bot:
            yield w
    finally:
        await w.standin.stop()


def over_http(scenario):
    async def run():
        async with asyncio.timeout(30), wired() as w:
            await scenario(w)

    return lambda: asyncio.run(run())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


@over_http
async def test_form_json_and_query_bodies_agree_and_bad_calls_are_named(w):
    base, params = f"{w.standin.url}/bot{w.standin.token}", {"chat_id": w.group.id, "text": "12"}
    async with aiohttp.ClientSession() as http:

        async def post(url, **body):
            async with http.post(url, **body) as response:
                return response.status, (await response.json()).get("description")

        for how in ("data", "json", "params"):
            assert await post(f"{base}/SENDmessage", **{how: params}) == (200, None)
            assert w.standin.calls[-1].params == params
        assert await post(f"{base}x/getMe") == (401, "Unauthorized")
        assert await post(f"{base}/sendNothing") == (404, "Not Found")
        for bad in ([1], params | {"reply_markup": "["}, params | {"chat_id": {}}):
            assert (await post(f"{base}/sendMessage", json=bad))[0] == 400


@over_http
async def test_updates_stay_until_a_higher_offset_confirms_them(w):
    w.say("a", "b", "c", "d")
    assert await w.poll(limit=2) == await w.poll(limit=2) == [(1, "a"), (2, "b")]
    assert await w.poll(offset=3) == await w.poll() == [(3, "c"), (4, "d")]
    assert await w.poll(offset=-1) == [(4, "d")]
    assert await w.poll(offset=5, allowed_updates=["callback_query"]) == []
    w.say("e")
    assert await w.poll() == []


@over_http
async def test_repeated_expired_and_renumbered_updates(w):
    w.world.updates.restart_ids(500)
    w.say("a")
    await w.poll(offset=501)
    w.world.updates.redeliver()
    assert await w.poll(offset=501) == [(500, "a")]
    assert await w.poll(offset=501) == []
    w.world.updates.restart_ids(7)
    w.say("b")
    w.people.inline_query(w.ana, w.group, "late")
    w.world.skipped += 151
    assert await w.poll(offset=501) == [(7, "b")]


@over_http
async def test_the_older_of_two_polls_gets_409_and_the_newer_waits(w):
    older = asyncio.create_task(w.poll(timeout=20))
    await until(lambda: w.standin.delivery.connections)
    async with telegram.Bot(w.standin.token, f"{w.standin.url}/bot") as second:
        newer = asyncio.create_task(second.get_updates(timeout=20))
        with pytest.raises(error.Conflict, match="other getUpdates"):
            await older
        w.say("a")
        assert [update.message.text for update in await newer] == ["a"]


@over_http
async def test_a_webhook_gets_each_update_until_it_takes_it(w):
    received = []

    async def hook(request):
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        received.append((secret, (await request.json())["message"]["text"]))
        return web.Response(status=500 if len(received) == 1 else 200)

    async with RawTestServer(hook) as server:
        with pytest.raises(error.BadRequest, match="loopback"):
            await w.bot.set_webhook(str(server.make_url("/").with_scheme("ftp")))
        await w.bot.set_webhook(str(server.make_url("/")), secret_token="s")
        with pytest.raises(error.Conflict, match="webhook is active"):
            await w.poll()
        w.say("a", "b")
        await until(lambda: not w.world.updates.pending)
        await w.bot.delete_webhook()
    assert received == [("s", "a"), ("s", "a"), ("s", "b")]
    w.say("c")
    assert await w.poll() == [(3, "c")]


@over_http
async def test_faults_strike_before_or_after_the_call_takes_effect(w):
    cases = [(429, error.RetryAfter, 429), (502, error.NetworkError, 502)]
    for kind, raised, status in [*cases, ("drop", error.NetworkError, 0)]:
        for after in (False, True):
            w.standin.fault = lambda *_, fault=Fault(kind, after): fault  # noqa: B008
            before = len(w.group.messages)
            with pytest.raises(raised):
                await w.bot.send_message(w.group.id, "a")
            assert (len(w.group.messages) - before, w.standin.calls[-1].status) == (after, status)


@over_http
async def test_latency_is_added_and_the_log_can_be_off(w):
    w.standin.latency, w.standin.log, logged = 0.1, False, len(w.standin.calls)
    start = time.monotonic()
    await w.bot.get_me()
    assert time.monotonic() - start >= 0.099 and len(w.standin.calls) == logged


@over_http
async def test_photos(w):
    png = io.BytesIO()
    Image.new("RGB", (30, 20)).save(png, "PNG")
    sent = await w.bot.send_photo(w.group.id, png.getvalue(), "<b>ñ</b>", parse_mode="HTML")
    assert (sent.caption_html, sent.photo[0].width) == ("<b>ñ</b>", 30)
    with pytest.raises(error.BadRequest, match="caption is too long"):
        await w.bot.send_photo(w.group.id, png.getvalue(), "a" * 1025)
    with pytest.raises(error.BadRequest, match=r"(?i)image_process_failed"):
        await w.bot.send_photo(w.group.id, b"not a picture")
    with pytest.raises(error.BadRequest, match="no text in the message"):
        await sent.edit_text("a")


@over_http
async def test_an_inline_result_is_sent_tapped_and_edited(w):
    query = w.people.inline_query(w.ana, w.group, "ases")
    [update] = await w.bot.get_updates()
    article = telegram.InlineQueryResultArticle("1", "T", telegram.InputTextMessageContent("a"))
    with pytest.raises(error.BadRequest, match=r"(?i)result_id_duplicate"):
        await update.inline_query.answer([article, article])
    await update.inline_query.answer([article])
    message = w.people.choose(w.ana, w.group, (await query.wait()).results[0])
    w.people.tap(w.ana, message, "d")
    _, posted, tapped = await w.bot.get_updates()
    assert posted.message.via_bot.id == w.bot.id and tapped.callback_query.message is None
    await tapped.callback_query.edit_message_text("b")
    assert w.group.messages[message.id].text == "b"


@over_http
async def test_every_status_is_one_that_the_library_reads(w):
    statuses = ["restricted", "administrator", "left", "kicked"]
    for status in statuses:
        w.people.set_bot_status(w.ana, w.group, status)
    updates = await w.bot.get_updates()
    assert [update.my_chat_member.new_chat_member.status for update in updates] == statuses
