"""A paper's telling words: those to search by, and those that say why it is like another."""

from collections import Counter
from collections.abc import Iterator
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from more_itertools import split_when

from bot.rules import tex
from bot.rules.picks import terms
from bot.rules.picks.background import Background
from bot.rules.words import spelling
from storage.models.paper import Text

MOST_PHRASES = 3
LONGEST_PHRASE = 5  # in words
WEAKEST_PHRASE = 0.25  # as a share of the best one's weight


class _Word(NamedTuple):
    term: int
    pair: int  # the term of this word together with the next
    start: int
    end: int


def keywords(background: Background, text: Text, limit: int) -> list[str]:
    """The words that weigh most in the paper, each in one of its forms."""
    tokens = terms.tokens(f"{text.title}. {text.title}. {text.abstract}")
    forms = {terms.of_word(token): token for token in reversed(tokens)}
    forms.pop(terms.BREAK)
    counts = Counter(map(terms.of_word, tokens))
    weights = {term: (1 + log(counts[term])) * _rarity(background, term) for term in forms}
    return [forms[term] for term in sorted(forms, key=lambda term: -weights[term])[:limit]]


def shared(background: Background, text: Text, other: Text) -> tuple[str, ...]:
    """The most telling phrases that both papers have, as the first spells them."""
    readable = _readable(text)
    words, others = _words(readable), _words(_readable(other))
    in_both = Counter(word.term for word in words) & Counter(word.term for word in others)

    def weight(phrase: list[_Word]) -> float:
        """Rare words that both papers repeat weigh most."""
        return sum(_rarity(background, word.term) * sqrt(in_both[word.term]) for word in phrase)

    chosen: list[str] = []
    said: set[int] = set()
    ranked = sorted(_runs(words, others), key=weight, reverse=True)
    for phrase in ranked:
        if len(chosen) == MOST_PHRASES or weight(phrase) < WEAKEST_PHRASE * weight(ranked[0]):
            break
        if said.isdisjoint(word.term for word in phrase):
            said.update(word.term for word in phrase)
            chosen.append(readable[phrase[0].start : phrase[-1].end])
    return tuple(chosen)


def _runs(words: list[_Word], others: list[_Word]) -> Iterator[list[_Word]]:
    """The stretches of words whose adjacent pairs the other paper has too, and single words."""
    other_terms = {word.term for word in others} - {terms.BREAK}
    other_pairs = {word.pair for word in others}

    def is_cut(word: _Word, following: _Word) -> bool:
        is_apart = following.start - word.end > 1  # as by a closing quotation mark and a space
        is_broken = terms.BREAK in (word.term, following.term)
        return is_apart or is_broken or word.pair not in other_pairs

    for run in split_when(words, is_cut):
        if run[0].term in other_terms:
            yield run[-LONGEST_PHRASE:]  # an English phrase ends with its noun


def _readable(text: Text) -> str:
    readable = f"{tex.readable(text.title)}. {tex.readable(text.abstract)}."
    return " ".join(terms.LINK.sub(".", readable).split())


def _words(readable: str) -> list[_Word]:
    found = list(terms.TOKEN.finditer(readable))
    singles = [terms.of_word(spelling.plain(token[0]).lower().strip()) for token in found]
    pairs = terms.pairs(np.array([*singles, terms.BREAK], np.uint32)).tolist()
    return [
        _Word(term, pair, *token.span())
        for term, pair, token in zip(singles, pairs, found, strict=True)
    ]


def _rarity(background: Background, term: int) -> float:
    return float(background.rarity(np.array([term], np.uint32))[0])
