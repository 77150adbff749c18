"""Beam search for the most probable answers to many prompts at once. No prompt affects another's answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from crosstopic.models.decoder import ROOT, Decoder, Tree


class Prompt(NamedTuple):
    tokens: list[int]  # the tokens after the beginning that all prompts share
    longest: int  # the most tokens that its answer may have


class Answer(NamedTuple):
    text: str
    log_probability: float  # the mean log probability of its tokens
    ended: bool  # true if the model ended it, false if it reached the length limit


class _Beam(NamedTuple):
    log_probability: float
    tokens: tuple[int, ...]
    node: int  # the tree node before its last token


@dataclass
class _Search:
    prompt: Prompt
    beams: list[_Beam]
    finished: list[_Beam] = field(default_factory=list)

    def advance(self, longer: list[_Beam], width: int, end: int) -> None:
        self.beams = []
        for beam in sorted(longer, key=lambda beam: -beam.log_probability)[: width - len(self.finished)]:
            is_over = beam.tokens[-1] == end or len(beam.tokens) == self.prompt.longest
            (self.finished if is_over else self.beams).append(beam)


def answers(
    decoder: Decoder, beginning: Sequence[int], prompts: Sequence[Prompt], width: int, check: Callable[[], None]
) -> list[list[Answer]]:
    """Return `width` answers for each prompt. `check` is called often, and cancels by raising.

    `width` is at most 4, the number of next tokens that the decoder returns.
    """
    room = sum(len(prompt.tokens) + width * prompt.longest for prompt in prompts)
    tree = _tree_with(decoder, tuple(beginning)).copy(room, check)
    searches = [_Search(prompt, [_Beam(0, (), tree.size - 1)]) for prompt in prompts]
    while active := [search for search in searches if search.beams]:
        grown = iter(tree.grow([(d.node, d.tokens[-1:] or s.prompt.tokens) for s in active for d in s.beams]))
        for search in active:
            longer = [
                _Beam(beam.log_probability + log_probability, (*beam.tokens, token), node)
                for beam, (node, top_tokens) in zip(search.beams, grown, strict=False)
                for token, log_probability in top_tokens
            ]
            search.advance(longer, width, decoder.end)
    return [
        [
            Answer(
                decoder.tokenizer.decode(tokens).strip(), log_probability / len(tokens), tokens[-1] == decoder.end
            )
            for log_probability, tokens, _ in search.finished
        ]
        for search in searches
    ]


@lru_cache(maxsize=12)  # one for each pair of languages; each takes 10 MB
def _tree_with(decoder: Decoder, beginning: tuple[int, ...]) -> Tree:
    """Return a tree that has read the beginning that the prompts share."""
    tree = Tree(decoder, len(beginning), check=lambda: None)
    tree.grow([(ROOT, beginning)])
    return tree
