"""The groups by which conformance is claimed, and the ops that each needs."""

GROUPS: dict[str, tuple[str, ...]] = {
    "protocol": (),
    "baseline": ("baseline",),
    "quanta": ("quanta", "shared_quanta", "tau_curve"),
    "profile": ("profile",),
    "sil": ("sil",),
    "scalars": ("scalars",),
    "dpp": ("dpp", "dpp_exhaustive"),
    "summary_loss": ("summary_loss",),
    "checksum": ("checksum_layers", "checksum_gate", "checksum_salience", "checksum_verdicts"),
    "hash": ("hash",),
    "benchmark": ("profile", "scalars"),
    # Last, so that an implementation that dies of invalid input has been judged on the rest.
    "input": ("profile",),
}


def group_of(op: str) -> str:
    """The group in which an op's answers to valid input are checked."""
    return next((group for group, ops in GROUPS.items() if op in ops), "protocol")
