"""The likeliest answers to many prompts at once. No prompt affects another's answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from crosstopic.models.decoder import ROOT, Decoder, Tree


class Prompt(NamedTuple):
    tokens: list[int]  # those after the shared beginning
    longest: int  # answer, in tokens


class Answer(NamedTuple):
    text: str
    log_chance: float  # the mean over its tokens
    ended: bool  # by itself, and not at the limit


class _Draft(NamedTuple):
    log_chance: float
    tokens: tuple[int, ...]
    node: int  # which its last token follows


@dataclass
class _Search:
    prompt: Prompt
    drafts: list[_Draft]
    finished: list[_Draft] = field(default_factory=list)

    def advance(self, longer: list[_Draft], width: int, end: int) -> None:
        self.drafts = []
        for draft in sorted(longer, key=lambda draft: -draft.log_chance)[: width - len(self.finished)]:
            is_over = draft.tokens[-1] == end or len(draft.tokens) == self.prompt.longest
            (self.finished if is_over else self.drafts).append(draft)


def answers(
    decoder: Decoder, beginning: Sequence[int], prompts: Sequence[Prompt], width: int, check: Callable[[], None]
) -> list[list[Answer]]:
    """`width` for each prompt, which is at most 4. `check` is called often, and cancels by raising."""
    room = sum(len(prompt.tokens) + width * prompt.longest for prompt in prompts)
    tree = _after(decoder, tuple(beginning)).copy(room, check)
    searches = [_Search(prompt, [_Draft(0, (), tree.size - 1)]) for prompt in prompts]
    while active := [search for search in searches if search.drafts]:
        grown = iter(tree.grow([(d.node, d.tokens[-1:] or s.prompt.tokens) for s in active for d in s.drafts]))
        for search in active:
            longer = [
                _Draft(draft.log_chance + log_chance, (*draft.tokens, token), node)
                for draft, (node, likeliest) in zip(search.drafts, grown, strict=False)
                for token, log_chance in likeliest
            ]
            search.advance(longer, width, decoder.end)
    return [
        [
            Answer(decoder.tokenizer.decode(tokens).strip(), log_chance / len(tokens), tokens[-1] == decoder.end)
            for log_chance, tokens, _ in search.finished
        ]
        for search in searches
    ]


@lru_cache(maxsize=12)  # one for each pair of languages, at 10 MB
def _after(decoder: Decoder, beginning: tuple[int, ...]) -> Tree:
    tree = Tree(decoder, len(beginning), check=lambda: None)
    tree.grow([(ROOT, beginning)])
    return tree
