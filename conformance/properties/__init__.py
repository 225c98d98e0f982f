"""Properties: claims about every input, tried on inputs that Hypothesis draws.

To add one, write it in the module for its stage, or add a module to this list.
"""

from semgauge.conformance.properties import (
    agreement,
    checksum,
    dpp,
    habits,
    like_length,
    profile,
    quanta,
    scalars,
    segments,
    sil,
    summary_loss,
)
from semgauge.conformance.properties.search import Property

_MODULES = (
    agreement,
    quanta,
    profile,
    sil,
    scalars,
    dpp,
    summary_loss,
    checksum,
    habits,
    segments,
    like_length,
)

PROPERTIES: dict[str, Property] = {
    found.id: found for module in _MODULES for found in module.PROPERTIES
}
