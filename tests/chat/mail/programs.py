"""Replies in the shapes that mail programs give them, written from knowledge of those shapes."""

import re
import secrets
from email import policy
from email.message import EmailMessage
from html import escape
from textwrap import wrap

DATE = "Sat, 26 Dec 2026 12:00:00 +0100"


def written(sender, to, subject, text=None, html=None, *, flowed=False, **headers):
    """A header is named as an argument, as `In_Reply_To`, and is left out if None."""
    mail = EmailMessage(policy.SMTP.clone(max_line_length=900))
    usual = {"From": sender, "To": to, "Subject": subject, "Date": DATE}
    usual["Message-ID"] = f"<{secrets.token_hex(8)}@players.test>"
    for name, value in (usual | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        if value is not None:
            mail[name] = value
    if text is not None:
        mail.set_content(text, params={"format": "flowed"} if flowed else {})
    if html is not None:
        (mail.set_content if text is None else mail.add_alternative)(html, subtype="html")
    return mail


def answering(ours, sender, text=None, html=None, **more):
    references = f"{ours['References']} {ours['Message-ID']}"
    usual = {"In_Reply_To": ours["Message-ID"], "References": references}
    return written(sender, ours["Reply-To"], f"Re: {ours['Subject']}", text, html, **usual | more)


def text_in(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def html_in(mail):
    return mail.get_body(("html",)).get_content()


def wrapped(text, width, mark="", end=""):
    """With `end`, a space, each line that goes on is marked as `format=flowed` marks it."""
    lines = (wrap(line, width, break_long_words=False) or [""] for line in text.split("\n"))
    return "\n".join(f"{end}\n".join(f"{mark}{x}".rstrip() for x in line) for line in lines)


def _body(ours):
    return re.search(r"<body[^>]*>(.*)</body>", html_in(ours), re.DOTALL)[1]


def _each(form, typed, empty):
    return "".join(form.format(escape(line) or empty) for line in typed.split("\n"))


def _who(ours):
    return f"Fetial <{ours['Reply-To'].addresses[0].addr_spec}>"


def gmail_plain(ours, typed):
    attribution = wrapped(f"On Sat, Dec 26, 2026 at 11:02\u202fAM {_who(ours)} wrote:", 60)
    return {"text": f"{typed}\n\n{attribution}\n\n{wrapped(text_in(ours), 72, '> ')}\n"}


def gmail_html(ours, typed):
    return {
        "html": f'<div dir="ltr">{_each("<div>{}</div>", typed, "<br>")}</div><br>'
        '<div class="gmail_quote"><div dir="ltr" class="gmail_attr">On Sat, Dec 26, 2026 at 11:02 '
        f'AM {escape(_who(ours))} wrote:<br></div><blockquote class="gmail_quote">{_body(ours)}'
        "</blockquote></div>"
    }


def outlook_plain(ours, typed):
    block = f"From: {ours['From']}\nSent: Saturday, December 26, 2026 11:02 AM\nTo: {ours['To']}"
    quote = wrapped(f"{block}\nSubject: {ours['Subject']}\n\n{text_in(ours)}", 76)
    return {"text": f"{typed}\n{'_' * 32}\n{quote}\n"}


def outlook_html(ours, typed):
    lines = _each('<p class="MsoNormal">{}<o:p></o:p></p>\n', typed, "&nbsp;")
    return {
        "html": "<html><head><style><!-- p.MsoNormal {margin:0cm} --></style></head><body>"
        f'<div class="WordSection1">{lines}<div style="border-top:solid #E1E1E1 1.0pt">'
        f'<p class="MsoNormal"><b>From:</b> {escape(ours["From"])}<br>\n<b>Sent:</b> 26 December '
        f"2026 11:02<br>\n<b>To:</b> {ours['To']}<br>\n<b>Subject:</b> {escape(ours['Subject'])}"
        f"</p></div>{_body(ours)}</div></body></html>"
    }


def apple_plain(ours, typed):
    quote = f"On 26 Dec 2026, at 11:02, {_who(ours)} wrote:\n\n\ufeff{text_in(ours)}<map-01.png>"
    return {"text": f"{typed}\n\nSent from my iPhone\n\n{wrapped(quote, 900, '> ')}\n"}


def apple_html(ours, typed):
    return {
        "html": f'<html><body dir="auto">{_each("{}<br>", typed, "")}'
        '<div dir="ltr">Sent from my iPhone</div><div dir="ltr"><br><blockquote type="cite">On 26 '
        f"Dec 2026, at 11:02, {escape(_who(ours))} wrote:<br><br></blockquote></div>"
        f'<blockquote type="cite"><div dir="ltr">\ufeff{_body(ours)}</div></blockquote>'
    }


def thunderbird_plain(ours, typed):
    his, quote = wrapped(typed, 30, end=" "), wrapped(text_in(ours), 70, "> ", " ")
    signature = "-- \nHelp for Heroes, Leeds branch"
    text = f"{his}\n\nAm 26.12.26 um 11:02 schrieb Fetial:\n{quote}\n\n{signature}\n"
    return {"text": text, "flowed": True}


def thunderbird_html(ours, typed):
    paragraphs = "".join(f"<p>{_each('{}<br>', x, '')}\n</p>\n" for x in typed.split("\n\n"))
    return {
        "html": f'<html><body>\n{paragraphs}<div class="moz-cite-prefix">On 26/12/2026 11:02, '
        f'Fetial wrote:<br>\n</div>\n<blockquote type="cite">{_body(ours)}</blockquote>'
    }


SHAPES = (
    *(gmail_plain, gmail_html, outlook_plain, outlook_html),
    *(apple_plain, apple_html, thunderbird_plain, thunderbird_html),
)
