"""Properties: claims about every input, tried on inputs that Hypothesis draws.

To add one, write it in the module for its stage, or add a module to this list.
"""

from semgauge.conformance.properties import (
    agreement,
    checksum,
    dpp,
    profile,
    quanta,
    scalars,
    sil,
    summary_loss,
)
from semgauge.conformance.properties.search import Property

PROPERTIES: dict[str, Property] = {
    found.id: found
    for module in (agreement, quanta, profile, sil, scalars, dpp, summary_loss, checksum)
    for found in module.PROPERTIES
}
