"""A thumb on the referee's buttons and menus."""


def controls(message):
    return [*(item for menu in message.menus for item in menu.items), *message.buttons]


class Thumb:
    """One user's taps. `screen` is the last message that had anything to tap."""

    def __init__(self, club, user, reply):
        self.club, self.user, self.taps = club, user, 0
        self._look(reply)

    @property
    def labels(self):
        return [control.label for control in controls(self.screen)]

    def find(self, words):
        found = [control for control in controls(self.screen) if words in control.label]
        assert found, f"no {words!r} among {self.labels}"
        return found[0]

    async def tap(self, *labels):
        for words in labels:
            await self.press(self.find(words))
        return self.reply

    async def press(self, button):
        self.taps += 1
        fields = {"private": True, "ledger": button.ledger, "question": button.question}
        self._look(await self.club.say(self.user, button.command, **fields))
        return self.reply

    def _look(self, reply):
        self.reply = reply
        for message in reply.messages:
            if message.in_place:
                assert_fits(message)
            if controls(message):
                self.screen = message


def assert_fits(message):
    """In one of Discord's messages."""
    assert len(message.text) <= 2_000
    assert len(message.menus) + -(-len(message.buttons) // 5) <= 5
    assert all(0 < len(menu.items) <= 25 and len(menu.title) <= 150 for menu in message.menus)
