"""Reads the mailbox, and changes nothing in it. Every call blocks, so it is made in a thread."""

import re
import socket
import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from imaplib import IMAP4

from imap_tools import AND, BaseMailBox, ImapToolsError, MailBox, MailBoxStartTls
from imap_tools.errors import MailboxFolderSelectError

from bot.chat.mail.incoming import LARGEST_MAIL, LONGEST_HEADERS
from bot.chat.mail.settings import Settings
from bot.store.members import Cursor

INBOX = "INBOX"
PATIENCE = 60
"""Seconds for which a server may be silent."""
FIRST_LOOK = timedelta(days=30)
"""How far back a folder is read when it is new to us."""

_JUNK = re.compile(r"(?:.*[./])?(?:junk(?: e-?mail)?|spam|bulk mail)", re.IGNORECASE)


class Unfetchable(IMAP4.error):
    """The server answers, but will not give up this mail."""


class Mailbox:
    def __init__(self, settings: Settings) -> None:
        server, tls = settings.imap, ssl.create_default_context()
        kind = MailBoxStartTls if server.starttls else MailBox
        self._box: BaseMailBox = kind(server.host, server.port, PATIENCE, ssl_context=tls)
        try:
            self._box.login(server.user, settings.password, initial_folder=None)
            self._can_idle = b"IDLE" in self._box.client.capability()[1][0].upper().split()
        except BaseException:
            self.close()
            raise

    def folders(self) -> list[str]:
        """The inbox comes last, so that it is the one that `wait` watches."""
        listed = [each for each in self._box.folder.list() if "\\Noselect" not in each.flags]
        junk = [x.name for x in listed if "\\Junk" in x.flags or _JUNK.fullmatch(x.name)]
        return [*junk, INBOX]

    def news(self, folder: str, cursor: Cursor | None) -> list[Cursor]:
        """Open the folder, and give the place of each mail after the cursor."""
        try:
            self._box.folder.set(folder, readonly=True)
        except MailboxFolderSelectError:
            if folder == INBOX:
                raise
            return []  # A Junk folder that will not open must not keep the inbox from being read.
        validity = int(self._box.client.response("UIDVALIDITY")[1][-1])
        if cursor and cursor.validity == validity:
            last, uids = cursor.uid, self._box.uids(f"UID {cursor.uid + 1}:*", charset=None)
        else:
            since = (datetime.now(UTC) - FIRST_LOOK).date()
            last, uids = 0, self._box.uids(AND(date_gte=since), charset=None)
        # `UID 99:*` finds the last mail even if its UID is lower.
        return [Cursor(folder, validity, uid) for uid in sorted(map(int, uids)) if uid > last]

    def fetch(self, uid: int) -> tuple[bytes, bool] | None:
        """A mail and whether it is whole, or None if it has gone.

        Of one that is too large only the beginning is fetched, to learn whom to tell.
        """
        if not (size := re.search(rb"RFC822\.SIZE (\d+)", b"".join(self._get(uid, "RFC822.SIZE")))):
            return None
        is_whole = int(size[1]) <= LARGEST_MAIL
        found = self._get(uid, "BODY.PEEK[]" if is_whole else f"BODY.PEEK[]<0.{LONGEST_HEADERS}>")
        return max(found, key=len, default=b""), is_whole

    def wait(self, seconds: float) -> None:
        """Until there may be new mail. What came just before does not end the wait early."""
        if self._can_idle:
            self._box.idle.wait(timeout=seconds)
        else:
            time.sleep(seconds)

    def interrupt(self) -> None:
        """From any thread: make the call that is under way fail at once."""
        with suppress(OSError):
            socket.socket.shutdown(self._box.client.sock, socket.SHUT_RDWR)

    def close(self) -> None:
        with suppress(OSError):
            self._box.client.shutdown()

    def _get(self, uid: int, what: str) -> list[bytes]:
        """imap-tools would parse the mail here, where nothing bounds the time that takes."""
        status, answers = self._box.client.uid("FETCH", str(uid), f"({what})")
        if status != "OK":
            raise Unfetchable("the server would not fetch a mail")
        return [each[1] if isinstance(each, tuple) else each for each in answers if each]


FAILURES = OSError, IMAP4.error, ImapToolsError
