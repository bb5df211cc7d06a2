"""A JSGF grammar to the word graph that the decoder searches."""

from collections import defaultdict
from functools import lru_cache
from itertools import takewhile

from v2t_models.language.jsgf_syntax import Items, Options, Rule, bad_grammar, read_rules
from v2t_models.language.word_chain import END, START, WordChain
from v2t_models.language.word_graph import WordGraph

MAX_CHARACTERS = 200_000
MAX_DEPTH = 100


@lru_cache(maxsize=8)
def parse_jsgf(text: str) -> WordGraph:
    """The sentences of all the public rules, but the empty one. Raises `bad_grammar`.

    Alternatives without weights are equally likely. An optional part, or one more repeat, has an even chance.
    """
    if len(text) > MAX_CHARACTERS:
        raise bad_grammar(f"The grammar is over {MAX_CHARACTERS:,} characters. Shorten it.")
    chain = WordChain()
    chain.successors[START] = {_Expansion(chain).item(read_rules(text), END, depth=0): 1.0}
    return chain.to_graph()


class _Expansion:
    """Writes rules into a chain from right to left. Each method returns the state that starts its part.

    An item is written once for each state that follows it. That shares the ends of alternatives, and it
    closes the loop of a right recursion, which is a rule met inside itself with the same state to follow.
    """

    def __init__(self, chain: WordChain) -> None:
        self._chain = chain
        self._written: dict[tuple[str | Rule, int], int] = {}
        self._open: list[Rule] = []

    def item(self, item: str | Rule, following: int, depth: int) -> int:
        self._chain.spend(1)
        if (item, following) not in self._written:
            if isinstance(item, str):
                self._written[item, following] = self._chain.add_word(item, following)
            else:
                self._rule(item, following, depth)
        return self._written[item, following]

    def _rule(self, rule: Rule, following: int, depth: int) -> None:
        if rule in self._open:
            named = next(outer for outer in reversed(self._open) if outer.name)
            raise bad_grammar(
                f"<{named.name}> leads back to itself with more still to say. Only right recursion is "
                "allowed: put the reference last, or use * or +.",
                named.line,
            )
        self._written[rule, following] = state = self._chain.add_choice()
        self._open.append(rule)
        self._fill(state, rule.options, following, depth)
        self._open.pop()

    def _fill(self, state: int, options: Options, following: int, depth: int) -> None:
        """Give `state` one successor for each set of alternatives that start alike."""
        if depth > MAX_DEPTH:
            line = next((rule.line for rule in reversed(self._open) if rule.line), None)
            raise bad_grammar(f"rules and brackets are nested over {MAX_DEPTH} deep. Flatten them.", line)
        by_first: dict[Items, Options] = defaultdict(dict)
        for items, weight in options.items():
            by_first[items[:1]][items] = weight
        successors = self._chain.successors[state]
        for alike in by_first.values():
            first = self._alike(alike, following, depth + 1)
            successors[first] = successors.get(first, 0.0) + sum(alike.values())

    def _alike(self, options: Options, following: int, depth: int) -> int:
        """Write `a b | a c` as `a (b | c)`."""
        columns = takewhile(lambda column: len(set(column)) == 1, zip(*options, strict=False))
        shared = [column[0] for column in columns]
        state = following
        if len(options) > 1:
            state = self._chain.add_choice()
            rests = {items[len(shared) :]: weight for items, weight in options.items()}
            self._fill(state, rests, following, depth)
        for item in reversed(shared):
            state = self.item(item, state, depth)
        return state
