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
    assert (await sent.edit_caption("b")).caption == "b"
    with pytest.raises(error.BadRequest, match="no caption in the message"):
        await (await w.bot.send_message(w.group.id, "a")).edit_caption("b")
    assert await w.bot.delete_messages(w.group.id, [sent.id])
    assert (await w.bot.send_photo(w.group.id, sent.photo[0].file_id)).photo[0].width == 30
    w.group.photos_allowed = False
    with pytest.raises(error.BadRequest, match="enough rights to send photos to the chat"):
        await w.bot.send_photo(w.group.id, png.getvalue())
    assert await w.bot.send_message(w.group.id, "a")


@over_http
async def test_a_moment_comes_back_as_it_was_written(w):
    html = '🎲 <tg-time unix="1800000000" format="wDT">luego</tg-time>'
    sent = await w.bot.send_message(w.group.id, html, parse_mode="HTML")
    assert (sent.entities[0].type, sent.text_html) == ("date_time", html)


@over_http
async def test_the_bots_profile(w):
    await w.bot.set_my_description("a" * 512)
    await w.bot.set_my_short_description("b" * 120, "en")
    assert (await w.bot.get_my_description()).description == "a" * 512
    short = [await w.bot.get_my_short_description(language) for language in ("en", "es")]
    assert [one.short_description for one in short] == ["b" * 120, ""]
    with pytest.raises(error.BadRequest):
        await w.bot.set_my_description("a" * 513)
    with pytest.raises(error.BadRequest):
        await w.bot.set_my_short_description("b" * 121)
    for inline in (True, False):
        me = await w.bot.get_me()
        assert (me.supports_inline_queries, me.has_main_web_app) == (inline, not inline)
        w.world.inline, w.world.main_app = False, True


@over_http
async def test_media_arrive_without_text_and_obey_privacy_mode(w):
    kinds = ["photo", "voice", "sticker", "document"]
    assert w.people.send_media(w.ana, w.group, "photo").withheld
    for kind in kinds:
        w.people.send_media(w.ana, w.world.chats[w.ana.id], kind)
    for kind, update in zip(kinds, await w.bot.get_updates(), strict=True):
        assert update.message[kind] and update.message.text is None


@over_http
async def test_comments_under_a_channels_post_are_reached_by_replying(w):
    group = w.people.add_group("D", [w.ana], supergroup=True)
    post = w.people.channel_post(group)
    w.people.say(w.ana, group, f"/cacho@{w.bot.username}", reply_to=post)
    [update] = await w.bot.get_updates()
    comment, root = update.message, update.message.reply_to_message
    assert (comment.message_thread_id, bool(comment.is_topic_message)) == (post.id, False)
    assert root.is_automatic_forward and root.from_user.id == 777000
    assert root.sender_chat.type == root.forward_origin.type == "channel"
    for target in (root, comment):
        sent = await w.bot.send_message(group.id, "a", reply_to_message_id=target.id)
        assert sent.message_thread_id == post.id
    with pytest.raises(error.BadRequest, match="thread not found"):
        await w.bot.send_message(group.id, "a", message_thread_id=post.id)


@over_http
async def test_a_slow_call_takes_effect_long_before_its_answer(w):
    w.standin.fault = lambda *_: Fault("slow", seconds=0.2)
    start = time.monotonic()
    assert (await w.bot.send_message(w.group.id, "a")).text == "a"
    assert time.monotonic() - start >= 0.2
    w.standin.fault = lambda *_: Fault("slow", seconds=600)
    with pytest.raises(error.TimedOut):
        await w.bot.send_message(w.group.id, "b", read_timeout=0.1)
    await until(lambda: len(w.group.messages) == 2 and not w.standin.busy)


@over_http
async def test_a_shuffled_webhook_gets_everything_at_once_and_out_of_order(w):
    texts, received, all_in = list("abcdef"), [], asyncio.Event()

    async def hook(request):
        received.append(text := (await request.json())["message"]["text"])
        if len(received) == len(texts):
            all_in.set()
        await all_in.wait()
        return web.Response(status=500 if text == "c" and received.count("c") == 1 else 200)

    async with RawTestServer(hook) as server:
        w.standin.delivery.shuffle = True
        await w.bot.set_webhook(str(server.make_url("/")))
        w.say(*texts)
        await until(lambda: not w.world.updates.pending)
    assert received[:6] != texts and sorted(received[:6]) == texts and received[6:] == ["c"]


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
