import pytest

from telegram_bot.sandbox.standin import ApiError, User
from telegram_bot.sandbox.standin.formatting import parse

USERS = {7: User(7, False, "Ana")}


def parsed(source, mode="HTML"):
    text, entities = parse(source, mode, USERS)
    return text, [(entity.type, entity.offset, entity.length) for entity in entities]


@pytest.mark.parametrize(
    ("source", "text", "entities"),
    [
        ("🎲 <b>a<I>🎲</I></b>", "🎲 a🎲", [("bold", 3, 3), ("italic", 4, 2)]),
        ("\n <b> a </b>\n", "a", [("bold", 0, 1)]),
        ("&lt;b&gt; &amp;amp; &#39;&#x41; &nbsp; & >", "<b> &amp; 'A &nbsp; & >", []),
        ("<blockquote expandable>a</blockquote>", "a", [("expandable_blockquote", 0, 1)]),
        ("<blockquote><b>a</b></blockquote>", "a", [("blockquote", 0, 1), ("bold", 0, 1)]),
        ('<a href="tg://user?id=7">a</a>', "a", [("text_mention", 0, 1)]),
        ('<a href="tg://user?id=8">a</a><b></b>', "a", []),
        ("<a href='https://t.me/x?a=>'>a</a>", "a", [("text_link", 0, 1)]),
        ('<a href="javascript:x">a</a>', "a", []),
        ("🎲 /dudo@some_bot y/o", "🎲 /dudo@some_bot y/o", [("bot_command", 3, 14)]),
        ("(https://t.me/a?start=b-). /c", None, [("url", 1, 23), ("bot_command", 27, 2)]),
        ("🎲 t.me/a?b=/c, at.me/a", None, [("url", 3, 11)]),
        ("<code>/a t.me/b</code>", "/a t.me/b", [("code", 0, 9)]),
    ],
)
def test_html_becomes_text_and_entities(source, text, entities):
    assert parsed(source) == (text or source, entities)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("ñ <3", 'Unsupported start tag "3" at byte offset 3'),
        ("a<br>", 'Unsupported start tag "br" at byte offset 1'),
        ("a < b", 'Unsupported start tag "" at byte offset 2'),
        ("<b", "Unclosed start tag at byte offset 0"),
        ("<b>a</b", "Unclosed end tag at byte offset 4"),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
        ("<span>a</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
        ('<tg-time unix="5" format="Tw">a</tg-time>', "Invalid date format specified"),
        ('<tg-time unix="5" format="rt">a</tg-time>', "Invalid date format specified"),
        ('<tg-time unix="5.5">a</tg-time>', "Invalid Unix time specified"),
        ("<tg-time>a</tg-time>", "Invalid Unix time specified"),
    ],
)
def test_bad_html_is_refused(source, reason):
    with pytest.raises(ApiError) as refusal:
        parsed(source)
    assert refusal.value.description == f"Bad Request: can't parse entities: {reason}"


def test_without_a_parse_mode_tags_are_text():
    assert parsed("<b>a &lt;", None) == ("<b>a &lt;", [])


def test_formatting_past_the_hundredth_entity_is_dropped():
    assert parsed("<b>a</b>" * 101)[1] == [("bold", at, 1) for at in range(100)]
