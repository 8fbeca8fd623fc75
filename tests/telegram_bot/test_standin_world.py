"""The stand-in's rules, without HTTP."""

import pytest

from telegram_bot.sandbox.standin import ApiError, NotPossible, People, World
from telegram_bot.sandbox.standin.limits import Limits
from telegram_bot.sandbox.standin.methods import METHODS


class Scene:
    def __init__(self, **options):
        self.world = World(**options)
        self.people = People(self.world)
        self.ana, self.beto = self.people.add_user("Ana"), self.people.add_user("Beto", "en")
        self.group = self.people.add_group("G", [self.ana, self.beto])

    def call(self, method, **params):
        return METHODS[method](self.world, {"chat_id": self.group.id, "text": "a", **params})

    def send(self, **params):
        sent = self.call("sendMessage", **params)
        return self.world.chats[sent["chat"]["id"]].messages[sent["message_id"]]

    def refusal(self, method="sendMessage", **params):
        with pytest.raises(ApiError) as caught:
            self.call(method, **params)
        return f"{caught.value.code} {caught.value.description}"

    @property
    def update(self):
        return self.world.updates.recent[-1]


@pytest.fixture
def s():
    return Scene()


def keys(*widths, **button):
    button = {"text": "k", **(button or {"callback_data": "d"})}
    return {"reply_markup": {"inline_keyboard": [[button] * width for width in widths]}}


@pytest.mark.parametrize(
    ("fits", "refused", "reason"),
    [
        ({"text": "🎲" * 2048}, {"text": "🎲" * 2048 + "a"}, "message is too long"),
        ({"text": "&lt;" * 4096, "parse_mode": "HTML"}, {"text": ""}, "message text is empty"),
        ({}, {"text": "<b> </b>", "parse_mode": "HTML"}, "text must be non-empty"),
        (keys(1, callback_data="ñ" * 32), keys(1, callback_data="ñ" * 33), "BUTTON_DATA_INVALID"),
        (keys(8), keys(9), "reply markup is too long"),
        (keys(*[5] * 20), keys(*[5] * 20, 1), "reply markup is too long"),
        (keys(1, url="https://t.me/a"), keys(1, url="javascript:a"), "BUTTON_URL_INVALID"),
        (keys(1), keys(1, text="k"), "Text buttons are unallowed in the inline keyboard"),
        (
            keys(1, callback_data="d", style="danger"),
            keys(1, callback_data="d", style="red"),
            "Invalid button style specified",
        ),
        (
            keys(1, copy_text={"text": "a" * 256}),
            keys(1, copy_text={"text": "a" * 257}),
            "BUTTON_COPY_TEXT_INVALID",
        ),
        (
            keys(1, switch_inline_query_chosen_chat={"query": "a", "allow_user_chats": True}),
            keys(1, switch_inline_query_chosen_chat={"query": "a"}),
            "at least one chat type must be allowed",
        ),
        ({}, {"chat_id": 5}, "chat not found"),
        ({}, {"message_thread_id": 5}, "message thread not found"),
        (
            {"reply_parameters": {"message_id": 9, "allow_sending_without_reply": True}},
            {"reply_parameters": {"message_id": 9}},
            "message to be replied not found",
        ),
    ],
)
def test_a_message_fits_up_to_the_limit(s, fits, refused, reason):
    s.send(**fits)
    refusal = s.refusal(**refused)
    assert refusal.startswith("400 Bad Request: ") and refusal.endswith(reason)
    assert len(s.group.messages) == 1


def test_private_messages_need_a_user_who_wrote_and_has_not_blocked(s):
    private = s.world.chats[s.ana.id]
    assert "403 Forbidden: bot can't initiate" in s.refusal(chat_id=private.id)
    s.people.say(s.ana, private, "/start")
    s.send(chat_id=private.id)
    s.people.set_bot_status(s.ana, private, "kicked")
    assert s.update["my_chat_member"]["new_chat_member"]["status"] == "kicked"
    assert s.refusal(chat_id=private.id) == "403 Forbidden: bot was blocked by the user"
    with pytest.raises(NotPossible, match="blocked"):
        s.people.say(s.ana, private, "a")


def test_a_muted_or_removed_bot_cannot_write(s):
    s.people.set_bot_status(s.ana, s.group, "restricted")
    assert "400 Bad Request: not enough rights to send text messages" in s.refusal()
    s.people.set_bot_status(s.ana, s.group, "kicked")
    assert s.refusal() == "403 Forbidden: bot was kicked from the group chat"
    s.people.say(s.ana, s.group, f"/a@{s.world.bot.username}")
    assert "my_chat_member" in s.update
    s.people.set_bot_status(s.ana, s.group, "member")
    assert s.send().text == "a"


def test_an_upgraded_group_points_to_its_new_id(s):
    board = s.send(**keys(1))
    new = s.people.upgrade(s.group)
    first, *rest = s.world.updates.recent
    joined = first["my_chat_member"]
    assert (joined["chat"]["id"], joined["old_chat_member"]["status"]) == (new.id, "left")
    moved, arrived = (update["message"] for update in rest)
    assert (moved["migrate_to_chat_id"], arrived["migrate_from_chat_id"]) == (new.id, s.group.id)
    with pytest.raises(ApiError) as caught:
        s.send()
    assert caught.value.parameters == {"migrate_to_chat_id": new.id}
    assert s.send(chat_id=new.id).chat_id == new.id
    s.people.tap(s.ana, board, "d")
    assert s.update["callback_query"]["message"]["chat"]["id"] == s.group.id


def test_unannounced_changes_show_only_when_the_bot_asks(s):
    s.people.leave(s.beto, s.group, announce=False)
    s.people.set_bot_status(s.ana, s.group, "restricted", announce=False)
    assert s.call("getChatMember", user_id=s.beto.id)["status"] == "left"
    assert "not enough rights" in s.refusal()
    assert not s.world.updates.pending


def test_hidden_members_are_shown_only_to_an_admin(s):
    s.group.hides_members = True
    assert s.refusal("getChatMember", user_id=s.ana.id).startswith("400")
    assert s.call("getChatMember", user_id=s.world.bot.id)["status"] == "member"
    s.people.set_bot_status(s.ana, s.group, "administrator")
    assert s.call("getChatMember", user_id=s.ana.id)["status"] == "creator"


def test_deleting_many_skips_the_missing_and_is_all_or_nothing(s):
    ids = [s.send().id, s.send().id]
    theirs = s.people.say(s.ana, s.group, "b")
    assert "can't be deleted" in s.refusal("deleteMessages", message_ids=[*ids, theirs.id])
    assert "too many" in s.refusal("deleteMessages", message_ids=[1] * 101)
    assert "not specified" in s.refusal("deleteMessages", message_ids=[])
    assert len(s.group.messages) == 3
    s.call("deleteMessages", message_ids=[*ids, *ids, 99])
    assert list(s.group.messages) == [theirs.id]


def test_dates_follow_the_worlds_clock(s):
    now = s.send().date
    s.world.skipped = -22 * 3600
    s.people.say(s.ana, s.group, "/cacho")
    assert now - s.update["message"]["date"] == pytest.approx(22 * 3600, abs=60)


def test_edits_and_deletions(s):
    seen = []
    s.world.watch(lambda change: seen.append((change.kind, change.message.buttons)), s.group.id)
    s.world.watch(seen.append, s.ana.id)
    own = {"message_id": s.send(**keys(1)).id}
    assert "message is not modified" in s.refusal("editMessageText", **own, **keys(1))
    s.call("editMessageReplyMarkup", **own, **keys(2))
    s.call("editMessageText", **own)
    s.call("deleteMessage", **own)
    assert seen == [("sent", ["k"]), ("edited", ["k", "k"]), ("edited", []), ("deleted", [])]
    assert "message to edit not found" in s.refusal("editMessageText", **own)
    assert "message to delete not found" in s.refusal("deleteMessage", **own)


def test_the_bot_leaves_alone_what_is_not_its_own_or_is_two_days_old(s):
    theirs, old = s.people.say(s.ana, s.group, "b"), s.send()
    assert "can't be edited" in s.refusal("editMessageText", message_id=theirs.id)
    assert "can't be deleted" in s.refusal("deleteMessage", message_id=theirs.id)
    s.world.skipped += 48 * 3600 + 1
    assert "can't be deleted" in s.refusal("deleteMessage", message_id=old.id)


def test_privacy_mode(s):
    def arrives(text, **options):
        before = s.world.updates.pending
        message = s.people.say(s.ana, s.group, text, **options)
        assert message.withheld == (s.world.updates.pending == before)
        return not message.withheld

    assert not arrives("/cacho")
    assert arrives(f"/Cacho@{s.world.bot.username.upper()} 3")
    board = s.send()
    assert arrives("/cacho") and arrives("3 trenes", reply_to=board)
    assert not any(map(arrives, ["3 trenes", "di /cacho", "/cacho@other_bot"]))
    s.people.other_bot_says(s.group, "hola")
    assert not arrives("/cacho")
    s.people.set_bot_status(s.ana, s.group, "administrator")
    assert arrives("3 trenes")


def test_edited_commands_anonymous_admins_and_leaving(s):
    s.send()
    s.people.edit(s.people.say(s.ana, s.group, "/a", anonymous=True), "/dudo")
    edited = s.update["edited_message"]
    assert (edited["text"], edited["from"].id) == ("/dudo", 1087968824)
    assert edited["sender_chat"]["id"] == s.group.id
    with pytest.raises(NotPossible, match="not_admin"):
        s.people.say(s.beto, s.group, "/a", anonymous=True)
    s.people.leave(s.beto, s.group)
    assert s.update["message"]["left_chat_member"] == s.beto
    statuses = [s.call("getChatMember", user_id=user.id)["status"] for user in (s.ana, s.beto)]
    assert statuses == ["creator", "left"]


def test_a_thread_id_names_a_topic_only_in_a_topic(s):
    forum = s.group = s.people.add_group("F", [s.ana], forum=True)
    topic, general = s.people.add_topic(s.ana, forum, "T"), s.send()
    s.people.say(s.ana, forum, "a", reply_to=general)
    reply = s.update["message"]
    assert reply["message_thread_id"] == general.id and "is_topic_message" not in reply
    assert "thread not found" in s.refusal(message_thread_id=general.id)
    s.people.say(s.ana, forum, "/a", topic=topic)
    inside = s.update["message"]
    assert inside["is_topic_message"] and inside["reply_to_message"]["message_id"] == topic
    assert s.send(message_thread_id=topic).topic == topic
    forum.topics[topic] = False
    assert "TOPIC_CLOSED" in s.refusal(message_thread_id=topic)


def test_a_tap_is_answered_once_briefly_and_in_time(s):
    board, method = s.send(**keys(1)), "answerCallbackQuery"
    query = s.people.tap(s.ana, board, "d")
    tap = {"callback_query_id": query.id}
    assert "MESSAGE_TOO_LONG" in s.refusal(method, **tap, text="a" * 201)
    assert "URL_INVALID" in s.refusal(method, **tap, url="https://t.me/other_bot?start=a")
    s.call(method, **tap, text="a" * 200, url=f"https://t.me/{s.world.bot.username}?start=a")
    assert query.answer.text == "a" * 200
    assert "query is too old" in s.refusal(method, **tap)
    s.people.delete(board)
    late = s.people.tap(s.ana, board, "d")
    assert s.update["callback_query"]["message"]["date"] == 0
    s.world.skipped += 151
    assert "query is too old" in s.refusal(method, callback_query_id=late.id)


def test_the_menu_follows_scope_then_language(s):
    def offer(name, **where):
        s.call("setMyCommands", commands=[{"command": name, "description": "d"}], **where)

    offer("cacho")
    offer("play", language_code="en")
    offer("aprender", scope={"type": "all_private_chats"})
    places = [(s.group, s.ana), (s.group, s.beto), (s.world.chats[s.beto.id], s.beto)]
    assert [s.world.menu(*at)[0]["command"] for at in places] == ["cacho", "play", "aprender"]
    with pytest.raises(ApiError, match="BOT_COMMAND_INVALID"):
        offer("porqué")


@pytest.mark.parametrize(
    ("allowed", "refused", "wait"),
    [
        ([(1, 0), (1, 1)], (1, 1.9), 1),
        ([(-1, second) for second in range(20)], (-1, 20), 40),
        ([(1, second) for second in range(25)], (1, 24.5), 1),
        ([(chat, 0) for chat in range(30)], (99, 0.5), 1),
    ],
)
def test_rate_limits(allowed, refused, wait):
    limits = Limits()
    for write in allowed:
        limits.spend(*write)
    with pytest.raises(ApiError) as caught:
        limits.spend(*refused)
    assert (caught.value.code, caught.value.parameters) == (429, {"retry_after": wait})
    limits.spend(refused[0], refused[1] + wait)


def test_edits_count_against_the_limits_and_deletions_do_not():
    s = Scene(limits=True)
    s.world.now = lambda: 1000.0
    sent = s.send()
    assert s.refusal("editMessageText", message_id=sent.id, text="b").startswith("429")
    assert s.call("deleteMessage", message_id=sent.id)


def test_history_is_bounded():
    s = Scene(history=3)
    for _ in range(5):
        s.send()
    assert list(s.group.messages) == [3, 4, 5]
