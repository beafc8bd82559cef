"""The papers' tables of answer accuracy."""

from dataclasses import replace

from solver.models.papers.design import AS_RELEASED, PRINTED, RELEASED, Design

TABLES = {
    "geometryqa": {"ka-s2t": 0.4961, "gts": 0.5101, "s2g": 0.5479, "s2g-kg": 0.5499},  # S2G, Table 4
    "math23k": {"gts": 0.743, "ka-s2t": 0.763},  # KA-S2T, Table 1
}
MATH23K_ABLATIONS = {  # KA-S2T, Tables 2 and 3
    "ka-s2t+no-phrases": 0.760,
    "ka-s2t+one-category": 0.757,
    "ka-s2t+no-knowledge": 0.755,
    "ka-s2t+no-child-loss+no-knowledge": 0.752,
    "ka-s2t+no-aggregation+no-knowledge": 0.735,
    "ka-s2t+no-aggregation+no-child-loss+no-knowledge": 0.729,
}


def published(data: str, design: Design) -> float | None:
    """A network that follows the released code is measured against its paper's figure too.

    >>> [published("geometryqa", Design.named(name)) for name in ("s2g+siblings", "ka-s2t+no-phrases")]
    [0.5479, None]
    """
    readings = PRINTED, RELEASED, *AS_RELEASED[design.model]
    ablations = tuple(switch for switch in design.switches if switch not in readings)
    table = TABLES.get(data, {}) | (MATH23K_ABLATIONS if data == "math23k" else {})
    return table.get(replace(design, switches=ablations).name)
