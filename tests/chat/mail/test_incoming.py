"""Mail as anyone could send it, and the host's settings as he could type them."""

from random import Random

import pytest

from bot.chat.mail.incoming import parse
from bot.chat.mail.settings import BadSettings, Server, Settings
from tests.chat.mail import programs
from tests.chat.mail.harness import MAILBOX, SETTINGS

HEAD = b"From: ann@players.test\r\n"


def test_any_character_set_gives_the_same_text():
    for charset in ("utf-8", "utf-8-sig", "utf-16", "iso-8859-1"):
        mail = programs.written("ann@players.test", MAILBOX, "")
        content, named = "note Sénat".encode(charset), charset.removesuffix("-sig")
        mail.set_content(content, "text", "plain", params={"charset": named})
        assert parse(mail.as_bytes(), MAILBOX).text == "note Sénat"


@pytest.mark.parametrize(
    ("body", "trouble"),
    [
        (b"Content-Type: text/plain; charset=klingon\r\n\r\ndone", "unreadable"),
        (b"Content-Type: message/rfc822\r\n\r\n" * 2000, "too_large"),
        (b"\r\n" + b"x" * 400_000, "too_large"),
    ],
    ids=["charset", "nested", "long"],
)
def test_a_body_that_is_out_of_bounds_is_not_read(body, trouble):
    mail = parse(HEAD + body, MAILBOX)
    assert (mail.sender, mail.text, mail.trouble) == ("ann@players.test", "", trouble)


@pytest.mark.parametrize(
    "sender",
    [b"a@x.test, b@x.test", b"a@x.test\r\nFrom: b@x.test", b'"a b"@x.test', b"\xff@x.test", b""],
)
def test_a_mail_has_one_plain_sender_or_none(sender):
    assert parse(b"From: " + sender + b"\r\n\r\ndone", MAILBOX).sender == ""


def test_a_damaged_mail_never_raises():
    mail = programs.written("Änn <ann@players.test>", MAILBOX, "Ré", "done", "<p>done<![x]></p>")
    mail.add_attachment(b"move", "application", "zip", filename="é.zip")
    rng, whole = Random(18), mail.as_bytes()
    for _ in range(100):
        raw = bytearray(whole)
        for _ in range(10):
            raw[rng.randrange(len(raw))] = rng.choice(b'\x00\xff\n"(<:;=?*')
        found = parse(bytes(raw), MAILBOX)
        assert not found or (found.text + found.subject + found.sender_name + "!").encode()


def test_settings_are_urls_with_usual_ports_and_an_optional_user():
    typed = {"FETIAL_IMAP": '"imap://me@club.test@mail.club.test"', "FETIAL_SMTP": "smtps://h:2465"}
    settings = Settings.from_environment(SETTINGS | typed)
    assert settings.imap == Server("mail.club.test", 143, "me@club.test", starttls=True)
    assert settings.smtp == Server("h", 2465, MAILBOX, starttls=False)
    assert settings.password not in repr(settings)
    assert Settings.from_environment({}) is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FETIAL_SMTP", ""),
        ("FETIAL_SMTP", "imaps://host"),
        ("FETIAL_IMAP", "imap.gmail.com"),
        ("FETIAL_IMAP", "imaps://me:hunter2@host"),
        ("FETIAL_IMAP", "imaps://host:hunter2"),
        ("FETIAL_MAIL", "Fetial <me@club.test>"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(BadSettings, match=name) as raised:
        Settings.from_environment(SETTINGS | {name: value})
    assert "hunter2" not in str(raised.value)
