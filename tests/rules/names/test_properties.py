"""What holds for any text and any pair of names."""

import contextlib
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.rules import names
from bot.rules.names import Likeness

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)

# Few and confusable words, so that random names are often related.
WORDS = (
    "A. a E. M M. -M. Yu. Yu MK Ann Anna Anne Mike Michael Max Mueller Müller Ueda Üda Xu Xue En Li Lin An Nan Wei "
    "Wei-Ming Ming Weiming Ji-A Vega Vega-Li O'Hara van der Di Jr Dr. Dr et al Team The 7"
)
words = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4)
junk = st.text(max_size=30) | st.text("aeuXy .,-'\"\\{}()$*?ü1\n", max_size=20)
texts = junk | words.map(" ".join)


def respellings(parts):
    for index, word in enumerate(parts):
        before, after = parts[:index], parts[index + 1 :]
        for other in (
            "",
            word[0] + ".",
            word[:3],
            word + "-",
            word + ",",
            f"{word} M.",
            f"Anna {word}",
        ):
            yield " ".join([*before, other, *after])
        yield " ".join([*after, *before, word])
        yield " ".join([*before, word + " ".join(after)])


@settings(quick, max_examples=40)
@given(words)
def test_related_names_compare_alike_both_ways_and_meet_by_their_keys(parts):
    spellings = sorted(set(respellings(parts)))
    watched = {name: names.watch_keys(name) for name in spellings}
    probed = {name: names.probe_keys(name) for name in spellings}
    verdicts = {(a, b): names.compare(a, b) for a, b in product(spellings, repeat=2)}
    for (a, b), verdict in verdicts.items():
        assert verdict is verdicts[b, a], (a, b)
        assert verdict is Likeness.DIFFERENT or watched[a] & probed[b], (a, b)
        assert verdict is not Likeness.SAME or names.key(a) == names.key(b), (a, b)


@quick
@given(texts)
def test_the_fast_path_agrees_with_the_full_rule(text):
    padded = f" {text}"  # never plain
    for function in (names.key, names.family_key, names.probe_keys):
        assert function(text) == function(padded)


@quick
@given(texts)
def test_keys_are_consistent(text):
    key = names.key(text)
    assert key == "" or (key.isascii() and key.isalnum())
    assert key in names.watch_keys(text) & names.probe_keys(text)
    assert names.family_key(text).startswith(names.block(text))
    assert names.compare(text, text) is (Likeness.SAME if key else Likeness.DIFFERENT)


@quick
@given(texts)
def test_terms_are_few_and_hold_no_query_syntax(text):
    assert bool(names.search_terms(text)) == bool(names.key(text))
    for terms in (names.search_terms(text), names.possible_terms(text)):
        assert len(terms) <= 8
        assert all(term.strip() and set(term).isdisjoint('"\\()*?:,') for term in terms)


@quick
@given(texts)
def test_junk_breaks_nothing(text):
    assert all(names.split_authors(text))
    assert len(names.prefixes(text)) == 2
    assert len(names.parts(text)) == 3
    assert names.suggest(text, [text]) == []
    with contextlib.suppress(UserError):
        assert 0 < len(names.clean(text)) <= names.MAX_LENGTH


SCRAPS = f"{WORDS} PD Prof. 0002 and & ; , , for the of ( ) < > https:// a.org/ @"
scraps = st.sampled_from(SCRAPS.split())


@settings(quick, max_examples=400)
@given(st.lists(scraps, max_size=7).map(" ".join) | junk)
def test_a_typed_text_gives_names_with_keys_or_a_refusal(text):
    with contextlib.suppress(UserError):
        for mention in names.read_typed(text):
            for _, people, *_ in mention.interpretations:
                assert all(map(names.key, people))
                assert not any("://" in person for person in people)


@quick
@given(st.lists(texts, max_size=4))
def test_every_shown_author_has_letters_and_comes_from_the_list(authors):
    for shown in names.shown_authors(authors):
        assert any(char.isalpha() for char in shown)
        assert any(shown in author for author in authors)
