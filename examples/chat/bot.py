"""A chat bot that keeps one game for each channel, as bytes in any mapping.

Hand `Bot.hear` each message from your chat service, and send the replies that it returns. To try
it with no service, run `python examples/chat/bot.py` and type lines such as `gm !new crossroads`.
"""

import json
import sys
from collections.abc import Iterator, MutableMapping
from typing import NamedTuple

import enfilade
from enfilade import EnfiladeError, Game, InputError

HELP = """!new EXAMPLE, or !new and an encounter's TOML: begin a fight, with you as its GM
!join SIDE, and then an action such as !fire Bo, or !odds ACTION, !show or !map
For the GM: !auto SIDE, !set PATH=VALUE, !undo, !end"""


class Reply(NamedTuple):
    """For one user alone, since each side knows different things."""

    user: str
    text: str
    png: bytes | None = None


class Bot:
    def __init__(self, store: MutableMapping[str, bytes], seed: int | None = None) -> None:
        self.store, self.seed = store, seed

    def hear(self, channel: str, user: str, message: str) -> list[Reply]:
        """Call it for one message of a channel at a time. A mistake changes nothing."""
        if not message.startswith("!"):
            return []
        command, *rest = message[1:].split(maxsplit=1) or ["help"]
        try:
            return self._obey(channel, user, command, "".join(rest))
        except EnfiladeError as error:
            return [Reply(user, str(error))]

    def _obey(self, channel: str, user: str, command: str, rest: str) -> list[Reply]:
        # Each user's side. The GM's is None, as it is throughout the library.
        seats: dict[str, str | None] = json.loads(self.store.get(f"seats {channel}", b"{}"))
        if command == "help" or (not seats and command != "new"):
            return [Reply(user, HELP)]
        if command in ("new", "end", "auto", "set", "undo") and seats and seats.get(user, ""):
            raise InputError(f"only the GM can use !{command}")
        if seats and user not in seats and command != "join":
            raise InputError("a fight is on: !join SIDE first")
        if command == "end":
            del self.store[f"seats {channel}"], self.store[f"game {channel}"]
            return [Reply(one, "The GM has ended the fight.") for one in seats]
        if command == "new":
            game, seats = Game(_encounter(rest), seed=self.seed), {user: None}
            replies = [Reply(user, enfilade.render(game))]
        else:
            game = Game.loads(self.store[f"game {channel}"])
            replies = list(_play(game, seats, user, command, rest))
        self.store[f"game {channel}"] = game.dumps()
        self.store[f"seats {channel}"] = json.dumps(seats).encode()
        return replies


def _encounter(text: str) -> enfilade.Encounter:
    """`load` would also take a path, so a user's words reach it only as an example's name."""
    if "=" in text:
        return enfilade.loads(text)
    names = [example["name"] for example in enfilade.examples()]
    if text not in names:
        raise InputError(f"the examples are {', '.join(names)}")
    return enfilade.load(text)


def _play(
    game: Game, seats: dict[str, str | None], user: str, command: str, rest: str
) -> Iterator[Reply]:
    side = seats.get(user)
    seen = {one: len(game.events(theirs)) for one, theirs in seats.items()}
    match command:
        case "join" if user in seats:
            raise InputError("you have a seat already")
        case "join":
            yield Reply(user, enfilade.render(game, rest))
            seats[user] = rest
        case "show":
            yield Reply(user, enfilade.render(game, side))
        case "map":
            yield Reply(user, game.encounter.name, enfilade.picture(game, side))
        case "odds":
            for name, odds in enfilade.odds(game, rest, side=side).targets.items():
                yield Reply(user, f"{name}: hit {float(odds.hit):.0%}, down {float(odds.down):.0%}")
        case "auto":
            game.set_policy(rest)
            yield Reply(user, f"{rest} now plays itself.")
        case "set":
            game.set(rest)
        case "undo":
            game.undo()
            yield from (Reply(one, "The GM took back the last action.") for one in seats)
        case _:
            game.act(f"{command} {rest}", side)
    for one, count in seen.items():
        if news := [event["text"] for event in game.events(seats[one], since=count)]:
            asked = game.show(seats[one]).next
            yield Reply(one, "\n".join([*news, f"Next: {asked}"] if asked else news))


if __name__ == "__main__":
    bot = Bot({})
    for line in sys.stdin:
        user, _, message = line.strip().partition(" ")
        for reply in bot.hear("terminal", user, message):
            print(f"[to {reply.user}]", reply.text, "(a picture)" * bool(reply.png), sep="\n")
