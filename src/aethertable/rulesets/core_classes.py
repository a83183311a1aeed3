"""Fitting a core's moves and queries to the file that a table plays by."""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Literal, TypeVar, get_type_hints

import msgspec
from msgspec.structs import asdict

from aethertable.engine.model.options import Display, Option, OptionSpec, options_of
from aethertable.engine.model.previews import OutcomeLabels
from aethertable.engine.rules.queries import Query
from aethertable.rulesets.classes import NewOption, with_options
from aethertable.rulesets.model import Rules
from aethertable.text.phrases import titled
from aethertable.value import Value, tag_of

V = TypeVar("V", bound=Value)


class RuledQuery(Query):
    """A core's query whose odds depend on the file. Each game has a subclass with its `rules`."""

    rules: ClassVar[Rules]

    @classmethod
    def readings_by_rules(cls) -> Mapping[str, OutcomeLabels]:
        """The query's `readings`, if some of its labels come from the file."""
        return cls.readings

    def __reduce__(self) -> tuple[Any, ...]:
        """The lab sends a query to another process, which does not have its class."""
        return _rebuilt, (type(self).__bases__[0], self.rules, asdict(self))


def _rebuilt(kind: type[RuledQuery], rules: Rules, values: dict[str, Any]) -> Query:
    return query_under(rules, kind)(**values)


def query_under(rules: Rules, kind: type[Query]) -> type[Query]:
    if not issubclass(kind, RuledQuery):
        return with_renamed_fields(rules, kind)
    # A core's own numbers are functions, which cannot be sent to another process.
    plain = dataclasses.replace(rules, numbers={}, adders={})
    made = with_options((kind,), tag_of(kind), _renamed_options(rules, kind), {"rules": plain})
    made.readings = made.readings_by_rules()
    return made


def with_renamed_fields(rules: Rules, kind: type[V]) -> type[V]:
    """A move whose options have the file's names for roles, and whose help has its numbers."""
    options, help = list(_renamed_options(rules, kind)), rules.with_numbers(kind.__doc__ or "")
    if not options and help == (kind.__doc__ or ""):
        return kind
    return with_options((kind,), tag_of(kind), options, {"__doc__": help})


def _new_names(rules: Rules) -> dict[str, str]:
    return {role: each.name for role, each in rules.roles.items() if each.option != role}


def label_under(rules: Rules, option: Option) -> str:
    """The label of a core's option, with the file's name for any field that it ends with."""
    for role, name in _new_names(rules).items():
        if f"-{option.key}".endswith(f"-{role}") and option.label.endswith(titled(role)):
            return option.label.removesuffix(titled(role)) + name
    return option.label


def _with_whole_group(rules: Rules, option: Option) -> tuple[tuple[str, ...], OptionSpec, Display]:
    """Add the numbers of the first choice's group. Each has that one's hint, with its own value."""
    first, hints = option.choices[0], dict(option.display.hints)
    group = next(e for e in rules.number_groups if rules.constants[first] in e.constants)
    added = {
        each.key: each.name
        for each in group.constants
        if each.key not in option.choices and each.value is not None
    }
    hints |= {key: hints[first].replace(f"@{first}", f"@{key}") for key in added if first in hints}
    return (
        (*option.choices, *added),
        dataclasses.replace(option.spec, labels={**option.spec.labels, **added}),
        dataclasses.replace(option.display, hints=hints),
    )


def _renamed_options(rules: Rules, kind: type[Value]) -> Iterator[NewOption]:
    names = _new_names(rules)
    for name, option in options_of(kind).items():
        spec, display, choices = option.spec, option.display, option.choices
        if choices and choices == rules.family[: len(choices)]:
            choices = rules.family
        elif spec.grows:
            choices, spec, display = _with_whole_group(rules, option)
        added = choices[len(option.choices) :]
        renamable = () if spec.grows else (*names, *added)
        if renamed := {each: rules.name_of(each) for each in choices if each in renamable}:
            spec = dataclasses.replace(spec, labels={**spec.labels, **renamed})
        elif (label := label_under(rules, option)) != option.label:
            spec = dataclasses.replace(spec, label=label)
        if (help := rules.with_numbers(spec.help)) != spec.help:
            spec = dataclasses.replace(spec, help=help)
        hints = {choice: rules.with_numbers(hint) for choice, hint in display.hints.items()}
        if hints != display.hints:
            display = dataclasses.replace(display, hints=hints)
        default = rules.number(spec.starts_at) if spec.starts_at else option.default
        if (spec, display, default) != (option.spec, option.display, option.default):
            hint = get_type_hints(kind)[name]
            if added:
                hint = Literal[choices] if isinstance(default, str) else Literal[choices] | None
            yield NewOption(
                name, hint, spec, display, msgspec.NODEFAULT if option.required else default
            )
