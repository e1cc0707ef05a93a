"""A tournament's entrants, who know nothing but the buttons on their screens."""

import asyncio
import csv

from .players import Party

READY = "Your table is ready"


class Seated(Party):
    """Those whom one invitation mentions. Their table may share its channel with others."""

    def __init__(self, discord, invitation, players, **options):
        super().__init__(discord, invitation.channel, players=1, **options)
        self.players, self.invitation, self._opened = players, invitation, invitation.id
        self.id = int(invitation.labels["My hand"]["custom_id"].split(":")[2])

    def find(self, label):
        label = "Record" if label == "Rematch" else label  # Which is what its standings have.
        for message in reversed(self.channel.messages()):
            if f":{self.id}" in message.labels.get(label, {}).get("custom_id", ""):
                return message
        return None

    async def sit_down(self):
        for player in self.players:
            while not self.panel(player) and not self.find("Record"):
                await self._press(player, "My hand")


class Field:
    """An organiser and so many people, in a channel of their own."""

    def __init__(self, discord, people, channel=None, patience=3):
        self.discord, self.channel = discord, channel or discord.add_channel()
        self.organiser = discord.add_user("Organiser")
        self.people = [
            discord.add_user(f"Entrant {chr(65 + n // 26)}{chr(97 + n % 26)}x")
            for n in range(people)
        ]
        self.tables, self._patience = {}, patience  # `Seated`, by invitation.

    @property
    def threads(self):
        return [c for c in self.channel.guild.channels.values() if c.parent is self.channel]

    def message(self):
        """The tournament's public message."""
        return self.channel.find("Results") or self.channel.find("Manage")

    async def press(self, person, label):
        """Press a button of the public message until that is answered."""
        while True:
            await self.discord.gateway.until(
                lambda: self.discord.gateway.serves(self.channel.guild)
            )
            message = await self.channel.until(lambda: self._offering(label))
            if await self.discord.click(person, message, label).answered:
                return

    def _offering(self, label):
        message = self.message()
        return (
            message and not message.labels.get(label, {"disabled": 1}).get("disabled") and message
        )

    async def sign_up(self, **options):
        await self.discord.command(
            self.organiser, self.channel, "crazy8 tournament", **options
        ).answered
        await asyncio.gather(*(self.press(person, "Enter") for person in self.people))

    def new_tables(self):
        """Those whose invitations have come since this was last asked."""
        found = []
        for channel in (self.channel, *self.threads):
            for message in channel.messages():
                if message.text.startswith(READY) and message.id not in self.tables:
                    people = [person for person in self.people if person.id in message.pinged]
                    options = {"seed": len(self.tables), "patience": self._patience}
                    self.tables[message.id] = Seated(self.discord, message, people, **options)
                    found.append(self.tables[message.id])
        return found

    async def dealt(self, count):
        """Wait for so many more tables."""
        found = []
        while len(found := found + self.new_tables()) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return found

    async def play_out(self, table):
        await table.sit_down()
        await table.play()

    async def run(self, play=None):
        """Play each table as it is dealt, with `play` or else plainly, until the podium is up."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                for table in self.new_tables():
                    tasks.create_task((play or self.play_out)(table))
                if self.channel.find("Results"):
                    return
                await asyncio.sleep(0.02)

    async def results(self):
        await self.press(self.organiser, "Results")
        files = (f for m in self.channel.messages(self.organiser) for f in m.payload["attachments"])
        return list(csv.DictReader(next(files)["text"].splitlines()))
