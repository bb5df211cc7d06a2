"""JSGF text to plain rules, each a weighted choice among sequences of words and other rules.

Groups, optional parts and repeats become rules without names: `x*` is `<r> = x <r> | <NULL>`.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken, v_args
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive

from v2t_models.errors import InputError
from v2t_models.language.text import lines_of, words_of

_SYNTAX = r"""
start: _HEADER? [declaration] (import_ | definition)*
declaration: "grammar"i WORD ";"
import_: "import"i RULE ";"
definition: [PUBLIC] RULE "=" choice ";"
choice: alternative ("|" alternative)*
alternative: [WEIGHT] item+
?item: (WORD | QUOTED) -> token
     | RULE -> reference
     | "(" choice ")" -> group
     | "[" choice "]" -> optional
     | item "*" -> any_number
     | item "+" -> one_or_more
     | item _TAG

PUBLIC: "public"i
_HEADER: /# ?JSGF[^;\n]*;?/i
RULE: /<[^<>;=|\n]+>/
WEIGHT: /\/[^\/*\n]+\//
WORD: /[^\s;=|*+<>()\[\]{}\/"]+/
QUOTED: /"(?:\\.|[^"\\\n])*"/
_TAG: /\{(?:\\.|[^}\\])*\}/s
%ignore /\s+/
%ignore /\/\/[^\n]*/
%ignore /\/\*.*?\*\//s
"""
_MAX_WEIGHT = 1e30


@dataclass(eq=False, repr=False)
class Rule:
    """Compared by identity and filled in after it is made, because rules may refer to themselves."""

    options: "Options" = field(default_factory=dict)
    name: str | None = None
    line: int | None = None
    """Where a named rule is defined."""


Items = tuple[str | Rule, ...]
Options = dict[Items, float]
"""Alternatives and their weights, which are positive. With none, the rule is <VOID>."""


def bad_grammar(problem: str, line: int | None = None) -> InputError:
    return InputError("bad_grammar", f"Line {line} of the grammar: {problem}" if line else problem)


def read_rules(text: str) -> Rule:
    """The rule that chooses evenly among the public rules of `text`. Raises `bad_grammar`."""
    try:
        tree = _parser().parse("\n".join(lines_of(text)))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        raise bad_grammar(_syntax_problem(error), error.line) from None
    try:
        return _Rules().transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


@cache
def _parser() -> Lark:
    return Lark(_SYNTAX, parser="lalr")


def _syntax_problem(error: UnexpectedCharacters | UnexpectedToken) -> str:
    if isinstance(error, UnexpectedCharacters):
        return f"{error.char!r} is out of place, or what it opens is not closed. Close it or remove it."
    found = "the end of the text" if error.token.type == "$END" else repr(error.token[:40])
    acceptable = error.accepts or error.expected
    if "PUBLIC" in acceptable:
        return f"found {found} where a rule should start. Write rules as in: public <answer> = yes | no;"
    for terminal, mark in {"RPAR": ")", "RSQB": "]", "SEMICOLON": ";", "EQUAL": "="}.items():
        if terminal in acceptable:
            return f"did not expect {found}. Check for a missing '{mark}' before it."
    return f"found {found} where a word or <rule> should be. Add one, or <NULL> for an empty alternative."


@v_args(inline=True)
class _Rules(Transformer_NonRecursive[Token, Rule]):
    """Each method turns the part of `_SYNTAX` that it is named after into items or options."""

    def __init__(self) -> None:
        super().__init__()
        self._grammar_name = ""
        self._named: dict[str, Rule] = {}
        self._first_use: dict[Rule, int | None] = {}
        self._unnamed: dict[Hashable, Rule] = {}
        self._public: Options = {}

    def start(self, *_: None) -> Rule:
        for rule, line in self._first_use.items():
            if rule.line is None:
                raise bad_grammar(f"<{rule.name}> is not defined. Define it or correct its name.", line)
        if not self._public:
            raise bad_grammar("The grammar has no public rule. Add one, as in: public <answer> = yes | no;")
        return Rule(self._public)

    def declaration(self, name: Token) -> None:
        self._grammar_name = str(name)

    def import_(self, name: Token) -> None:
        raise bad_grammar(f"imports are not read. Copy the rules of {name} into this grammar.", name.line)

    def definition(self, public: Token | None, name: Token, options: Options) -> None:
        rule = self._rule_named(name)
        if rule.line is not None or rule.name in ("NULL", "VOID"):
            raise bad_grammar(f"{name} is already defined. Rename it, or join the two with '|'.", name.line)
        rule.options, rule.line = options, name.line
        if public:
            self._public[rule,] = 1.0

    def choice(self, *alternatives: tuple[Token | None, Items]) -> Options:
        weighted = [(weight, items) for weight, items in alternatives if weight]
        if not weighted:
            return {items: 1.0 for _, items in alternatives}
        if len(weighted) < len(alternatives):
            raise bad_grammar("only some alternatives have a weight. Weigh all or none.", weighted[0][0].line)
        options: Options = {}
        for weight, items in weighted:
            options[items] = options.get(items, 0.0) + _weight(weight)
        return {items: weight for items, weight in options.items() if weight}

    def alternative(self, weight: Token | None, *parts: Items) -> tuple[Token | None, Items]:
        return weight, tuple(chain.from_iterable(parts))

    def token(self, token: Token) -> Items:
        try:
            return words_of(token.replace('\\"', '"'))
        except InputError as error:
            problem = f"{token[:40]!r} is not a word. Remove it." if error.code == "no_words" else str(error)
            raise bad_grammar(problem, token.line) from None

    def reference(self, name: Token) -> Items:
        rule = self._rule_named(name)
        if rule.name == "NULL":
            return ()
        if rule.name != "VOID":
            self._first_use.setdefault(rule, name.line)
        return (rule,)

    def group(self, options: Options) -> Items:
        return (self._unnamed.setdefault(tuple(options.items()), Rule(options)),)

    def optional(self, options: Options) -> Items:
        return self.group({self.group(options): 1.0, (): 1.0})

    def any_number(self, items: Items) -> Items:
        rule = self._unnamed.setdefault(("*", items), Rule())
        rule.options = {(*items, rule): 1.0, (): 1.0}
        return (rule,)

    def one_or_more(self, items: Items) -> Items:
        return self.group({items + self.any_number(items): 1.0})

    def _rule_named(self, token: Token) -> Rule:
        """A name may be qualified by the grammar's own: <com.example.orders.size> or <orders.size>."""
        name = token[1:-1].strip()
        qualifier, _, bare = name.rpartition(".")
        if qualifier in (self._grammar_name, self._grammar_name.rpartition(".")[2]):
            name = bare
        return self._named.setdefault(name, Rule(name=name))


def _weight(token: Token) -> float:
    try:
        weight = float(token.strip("/ ").removesuffix("f"))
    except ValueError:
        weight = -1.0
    if not 0 <= weight <= _MAX_WEIGHT:
        raise bad_grammar(f"{token[:40]} is not a weight. Write a number from 0 up, as in /2.5/.", token.line)
    return weight
