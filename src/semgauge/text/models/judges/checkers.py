"""Models that check a statement in a form of their own, rather than as NLI models do."""

import re
from dataclasses import dataclass
from pathlib import Path

from semgauge.spec.errors import InputError
from semgauge.text.models.loading import Model, resolve_model

END = "{end}"


@dataclass(frozen=True)
class Checker(Model):
    """A classifier or a sequence-to-sequence model that answers `yes` or `no`. See `new`."""

    template: str | None = None
    yes: str = "1"
    no: str = "0"

    def __post_init__(self) -> None:
        if self.template and not ("{passage}" in self.template and "{statement}" in self.template):
            raise InputError("a checker's template must hold {passage} and {statement}")

    @staticmethod
    def new(
        model: str | Path, template: str | None = None, yes: str = "1", no: str = "0"
    ) -> "Checker":
        """`model` is a name or a folder. It reads `template`, or else the two texts as a pair.

        The template holds {passage}, {statement}, and perhaps {end} for the model's end-of-text
        token. `yes` and `no` are the answers that the model writes, or a classifier's labels, by
        name or by number. A classifier with one output needs neither.
        """
        pinned = resolve_model(model)
        return Checker(pinned.name, pinned.revision, template=template, yes=yes, no=no)


def filled(template: str, passage: str, statement: str) -> list[str]:
    """The pieces of text between which the end-of-text token stands."""
    texts = {"{passage}": passage, "{statement}": statement}
    return [
        re.sub(r"\{(passage|statement)\}", lambda field: texts[field[0]], piece)
        for piece in template.split(END)
    ]


# By a pattern for the model's name, the first that fits. MiniCheck's are its authors' own.
_KNOWN = {
    "minicheck.*t5": ("predict: {passage}{end}{statement}", "1", "0"),
    "minicheck": ("{passage}{end}{statement}", "1", "0"),
    "^flan-t5-(small|base|large|xl|xxl)$": (
        '{passage}\n\nBased on the paragraph above, can we conclude that "{statement}"?'
        "\n\nOPTIONS:\n- yes\n- no",
        "yes",
        "no",
    ),
}


def recognised(model: Model) -> Model:
    """As a `Checker`, if its name shows it to be one."""
    for pattern, (template, yes, no) in _KNOWN.items():
        if not isinstance(model, Checker) and re.search(pattern, model.short_name):
            return Checker(model.name, model.revision, template=template, yes=yes, no=no)
    return model
