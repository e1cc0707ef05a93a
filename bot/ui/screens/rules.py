"""The rules in words, and the panel that chooses them."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.ui.components import Option, Part, Screen, divider, menu, press, small, text
from bot.ui.wording import LANGUAGES, Wording
from engine import PRESETS, Rules

CLOCKS = (30.0, 120.0, 600.0, 86400.0)
TARGETS = (1, 50, 100, 150, 200, 300, 500, 1000)
OTHER, SERVERS = "other", "server"


class Switch(NamedTuple):
    """A house rule that is on or off. A new one needs only a line in `switches`."""

    rule: str
    on: Any  # The rule's value when on or, for a rule that is a list, its member.
    label: str
    description: str

    @property
    def key(self) -> str:
        return f"{self.rule}.{self.on}"

    def is_on(self, rules: Rules) -> bool:
        value = getattr(rules, self.rule)
        return self.on in value if isinstance(value, tuple) else bool(value == self.on)


def switches(say: Wording) -> list[Switch]:
    return [
        Switch("skip", "Q", say("Queens skip"), say("A queen skips the next player.")),
        Switch("skip", "J", say("Jacks skip"), say("A jack skips the next player.")),
        Switch(
            "reverse",
            True,
            say("Aces reverse"),
            say("An ace reverses the order of play. With two players it skips."),
        ),
        Switch(
            "draw_twos",
            True,
            say("Twos draw 2"),
            say("After a 2, the next player draws two cards and loses the turn."),
        ),
        Switch(
            "draw_fours",
            True,
            say("Fours draw 4"),
            say("After a 4, the next player draws four cards and loses the turn."),
        ),
        Switch(
            "jokers",
            True,
            say("Jokers"),
            say("A joker goes on its colour, and the next player draws six. Worth 50."),
        ),
        Switch(
            "stacking",
            True,
            say("Stacking"),
            say("Answer a penalty card (2, 4 or joker) with the same rank, and pass it all on."),
        ),
        Switch(
            "multiples",
            True,
            say("Several cards"),
            say("Play several cards of one rank at once. The last sets the suit."),
        ),
        Switch(
            "last_card",
            True,
            say("Last-card call"),
            say("Call your last card before anyone catches you or moves, or draw two."),
        ),
        Switch("must_play", True, say("Must play"), say("No drawing while you can play.")),
        Switch(
            "reshuffle",
            False,
            say("No reshuffle"),
            say("The stock is never refilled. When it is empty, play or pass."),
        ),
    ]


def draws(say: Wording) -> list[Option]:
    return [
        Option("one", say("Draw one"), say("Draw one card, and your turn ends.")),
        Option("play", say("Draw and play"), say("Draw one card. If it fits, it is played.")),
        *(
            Option(
                f"up-to-{n}",
                say("Draw up to {n}", n=n),
                say.plural(
                    "Draw until a card fits, and it is played. At most {n} card.",
                    "Draw until a card fits, and it is played. At most {n} cards.",
                    n,
                ),
            )
            for n in (3, 5)
        ),
        Option(
            "until-playable",
            say("Draw until playable"),
            say("Draw until a card fits, and it is played, or until the stock is empty."),
        ),
    ]


def presets(say: Wording) -> list[Option]:
    return [
        Option("classic", say("Classic"), say("The standard game, to 100.")),
        Option("action", say("Action cards"), say("Queens skip, aces reverse, twos draw two.")),
        Option("party", say("Party"), say("Everything on: jokers, stacking, calls and more.")),
        Option("quick", say("Quick round"), say("The standard game, for one round.")),
    ]


def switched(rules: Rules, keys: list[str]) -> Rules:
    """The rules with exactly these switches on."""
    changes: dict[str, Any] = {}
    for switch in switches(Wording(LANGUAGES[0])):
        value = changes.setdefault(switch.rule, getattr(Rules(), switch.rule))
        if switch.key in keys:
            changes[switch.rule] = (*value, switch.on) if isinstance(value, tuple) else switch.on
    return replace(rules, **changes)


def summary(say: Wording, rules: Rules) -> str:
    like = [o.label for o in presets(say) if PRESETS[o.value] == replace(rules, target=100)]
    names = like or [option.label for option in _house_rules(say, rules)]
    return " · ".join((", ".join(names), _target(say, rules.target or 1)))


def in_one_line(say: Wording, rules: Rules, turn_seconds: float) -> str:
    return f"{summary(say, rules)} · {_clock(say, turn_seconds)}"


def how_to_play(say: Wording, rules: Rules, turn_seconds: float, note: str | None = None) -> Screen:
    ending = say("The match ends when someone has {target} or more.", target=rules.target or 1)
    if rules.target == 1:
        ending = say("The match is one round.")
    basics = text(
        "## " + say("How to play"),
        say("Be the first to get rid of your cards."),
        "- " + say("On your turn, tap a card that matches the top card's **suit** or **rank**."),
        "- " + say("An **eight** goes on anything, and you name the suit to follow."),
        "- " + say("Or **Draw** instead. With nothing to play or draw, pass."),
        "- "
        + say(
            "When someone is out, the others score what they hold: "
            "eight 50, king, queen and jack 10, ace 1, the rest their number."
        ),
        f"- {ending} " + say("**The lowest total wins.**"),
    )
    house = text(
        "### " + say("At this table"),
        in_one_line(say, rules, turn_seconds),
        *explained(say, rules),
    )
    tips = text(
        small(say("When your time runs out, a computer moves for you.")),
        small(say("Lost your cards? `/crazy8 hand`. Have to go? `/crazy8 leave`.")),
        small(say("Leaving after your first move places you last.")),
        note,
    )
    return Screen([basics, divider(), house, divider(), tips])


def table_panel(say: Wording, match_id: int, rules: Rules, turn_seconds: float) -> Screen:
    title = text("### " + say("Rules for this table"), *explained(say, rules))
    return Screen(
        [
            title,
            *menus(
                say,
                press("set", match_id),
                rules,
                turn_seconds,
                Option(SERVERS, say("This server's defaults")),
            ),
        ]
    )


def menus(
    say: Wording, prefix: str, rules: Rules, turn_seconds: float, *more_presets: Option
) -> list[Part]:
    toggles = switches(say)
    targets = [Option(str(n), _target(say, n)) for n in sorted({*TARGETS, rules.target or 1})]
    clocks = [Option(str(s), _clock(say, s)) for s in sorted({*CLOCKS, turn_seconds})]
    preset = [name for name in PRESETS if PRESETS[name] == rules]
    return [
        divider(),
        menu(f"{prefix}:preset", say("Pick a preset"), [*presets(say), *more_presets], preset),
        menu(
            f"{prefix}:switches",
            say("Add house rules"),
            [Option(switch.key, switch.label, switch.description) for switch in toggles],
            [switch.key for switch in toggles if switch.is_on(rules)],
            several=True,
        ),
        menu(f"{prefix}:draw", say("Drawing"), draws(say), [rules.draw]),
        menu(
            f"{prefix}:target",
            say("Target score"),
            [*targets, Option(OTHER, say("Another number…"))],
            [str(rules.target or 1)],
        ),
        menu(f"{prefix}:clock", say("Time a turn"), clocks, [str(turn_seconds)]),
    ]


def _house_rules(say: Wording, rules: Rules) -> list[Switch | Option]:
    drawing = [option for option in draws(say)[1:] if option.value == rules.draw]
    return [*(switch for switch in switches(say) if switch.is_on(rules)), *drawing]


def explained(say: Wording, rules: Rules) -> list[str]:
    lines = [f"- **{rule.label}** · {rule.description}" for rule in _house_rules(say, rules)]
    if rules.stacking and not (rules.draw_twos or rules.draw_fours or rules.jokers):
        lines.append("⚠️ " + say("Stacking does nothing until some card makes a player draw."))
    return lines


def _target(say: Wording, target: int) -> str:
    return say("One round") if target == 1 else say.plural("To {n} point", "To {n} points", target)


def _clock(say: Wording, seconds: float) -> str:
    if not seconds:
        return say("No clock")
    if seconds % 86400 == 0:
        return say.plural("{n} day a turn", "{n} days a turn", int(seconds // 86400))
    if seconds % 60 == 0:
        return say.plural("{n} minute a turn", "{n} minutes a turn", int(seconds // 60))
    return say.plural("{n} second a turn", "{n} seconds a turn", max(1, round(seconds)))
