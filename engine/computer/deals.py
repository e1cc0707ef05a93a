"""Guessing the hidden cards from what a seat has seen."""

from random import Random

from engine.computer.playout import Pack
from engine.view import View


class Deals:
    def __init__(self, view: View, pack: Pack) -> None:
        self.view, self.pack = view, pack
        self.hand = pack.mask(view.hand, pack.all)
        self.top = pack.mask([view.top], ~self.hand).bit_length()
        self.unseen = pack.numbers(~(self.hand | pack.mask(view.discard, ~self.hand)))

    def sample(self, rng: Random) -> tuple[list[int], list[int]]:
        stock = sorted(self.unseen, key=lambda _: rng.random())
        hands = [
            self.hand
            if seat == self.view.seat
            else sum(self.pack.bit[stock.pop()] for _ in range(n))
            for seat, n in enumerate(self.view.counts)
        ]
        return hands, stock
