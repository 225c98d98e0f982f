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
    "segments": ("segment",),
    "like_length": ("like_length",),
    "embedding": ("embed",),
    "text_profile": ("profile_text",),
    # Last, so that an implementation that dies of invalid input has been judged on the rest.
    "input": ("profile",),
}
# Checked without being asked for only if their ops are offered.
OPTIONAL = ("segments", "like_length")
# Claimed for one frame, and checked without being asked for only if one is given.
IN_A_FRAME = ("embedding", "text_profile")


def group_of(op: str) -> str:
    """The group in which an op's answers to valid input are checked."""
    return next((group for group, ops in GROUPS.items() if op in ops), "protocol")


def runs_a_model(op: str) -> bool:
    return group_of(op) in IN_A_FRAME
