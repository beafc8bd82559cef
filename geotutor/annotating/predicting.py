"""What the model alone makes of a problem, for the editor and the history."""

from geotutor.annotating.history import Prediction
from geotutor.service import Service
from solver.deciding.candidates import WIDE_BEAM, Beam
from solver.errors import InputError
from solver.problem import Problem


def predict(service: Service, problem: Problem) -> tuple[Prediction, Beam]:
    try:
        beam = service.beam(problem, WIDE_BEAM)
    except InputError:  # it is too long for the model, but a person can still give its tree
        beam = Beam(problem, [])
    return Prediction(beam.pools[0].best.tree if beam.pools else None, service.model_version), beam
