"""Opening a table, and what can be changed before the deal."""

from dataclasses import dataclass, field, replace

from bot.tables.commands import Actor, Reason, Refused, member, update
from bot.tables.seating import need_room, without
from bot.tables.table import Player, PublicTable, Table
from bot.tables.turns import first_deal
from engine import Rules
from engine.computer import Level

COMPUTER_NAMES = ("Chip", "Bolt", "Dot", "Echo", "Fizz", "Gizmo", "Hex", "Ion", "Jolt")


@dataclass(frozen=True, kw_only=True)
class Spec:
    """All that is needed to open a table. The fields that `Table` has too mean the same."""

    id: int
    guild_id: int = 0
    scope: int | None = None
    language: str = "en"
    rules: Rules = Rules()
    turn_seconds: float
    own_rules: bool = False
    own_clock: bool = False
    people: tuple[Actor, ...]
    computers: tuple[Level, ...] = ()
    secret: bytes | None = field(default=None, repr=False)  # With one, it is dealt at once.

    def table(self, now: float) -> Table:
        table = Table(
            id=self.id,
            guild_id=self.guild_id,
            scope=self.scope,
            language=self.language,
            rules=self.rules,
            turn_seconds=self.turn_seconds,
            own_rules=self.own_rules,
            own_clock=self.own_clock,
            players=tuple(Player(person.user_id, person.name) for person in self.people),
        )
        for level in self.computers:
            table = _with_computer(table, level)
        return first_deal(table, now, self.secret) if self.secret else table


@dataclass(frozen=True)
class AddComputer:
    """Seat a computer, at this level or else at that of the one before."""

    level: Level | None = None

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        _need_lobby(table, actor)
        return _with_computer(table, self.level)


@dataclass(frozen=True)
class SetComputer:
    """Change the newest computer's level or, with None, remove it."""

    name: str
    level: Level | None

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        _need_lobby(table, actor)
        computers = [number for number, player in enumerate(table.players) if player.level]
        if not computers or table.players[computers[-1]].name != self.name:
            raise Refused(Reason.OUTDATED)
        newest = computers[-1]
        return update(table, newest, level=self.level) if self.level else without(table, newest)


@dataclass(frozen=True)
class Choose:
    """The host sets the rules, the seconds a turn, or both."""

    rules: Rules | None = None
    turn_seconds: float | None = None
    own: bool = True  # False goes back to following the server's defaults.

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        need_host(table, actor)
        if self.rules:
            table = replace(table, rules=self.rules, own_rules=self.own)
        if self.turn_seconds:
            table = replace(table, turn_seconds=self.turn_seconds, own_clock=self.own)
        return table


@dataclass(frozen=True)
class SetLanguage:
    """Change the language of the table's public messages."""

    language: str

    def apply(self, table: Table, actor: Actor, now: float) -> Table:
        return replace(table, language=self.language)


def need_host(table: PublicTable, actor: Actor) -> None:
    if table.seated:
        raise Refused(Reason.DEALT)
    if not table.host or table.host.user_id != actor.user_id:
        raise Refused(Reason.NOT_HOST)


def _need_lobby(table: Table, actor: Actor) -> None:
    if table.match:
        raise Refused(Reason.DEALT)
    member(table, actor)


def _with_computer(table: Table, level: Level | None) -> Table:
    need_room(table)
    others = [player for player in table.players if player.level]
    level = level or (others[-1].level if others else Level.NORMAL)
    computer = Player(None, COMPUTER_NAMES[len(others)], level)
    return replace(table, players=(*table.players, computer))
