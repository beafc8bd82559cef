"""No GPU is needed: stand-ins fail as one can, around the shipped weights on the CPU."""

from dataclasses import replace

import pytest
import torch

from solver.errors import ModelError
from solver.models import devices, load
from solver.models.tutor.checkpoint import Checkpoint
from solver.models.tutor.model import TutorModel


class StandIn:
    def __init__(self, model, spoil):
        self.model, self.spoil = model, spoil

    def predict(self, problems, width):
        return [self.spoil(beam) for beam in self.model.predict(problems, width)]


def crash(_):
    raise RuntimeError("CUDA error: no kernel image is available\nand more")


FAULTS = {
    "no kernel image": crash,
    "results differ": lambda beam: [replace(beam[-1], log_probability=beam[0].log_probability)],
    "differ from": lambda beam: [replace(beam[0], log_probability=float("nan"))],
    "out of range": lambda beam: [],
}


@pytest.fixture
def load_with(monkeypatch):
    """Gives the CPU's model, and a loader on a machine whose GPU would hold the given model."""
    on_cpu = load.load_model(device="cpu")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(devices, "_multiplies_rightly", lambda device: True)

    def load_with(on_gpu, device=None):
        monkeypatch.setattr(load, "_load_on", lambda folder, place: on_cpu if place.type == "cpu" else on_gpu)
        return load._load.__wrapped__(on_cpu.folder, device)

    return on_cpu, load_with


@pytest.mark.parametrize("fault", FAULTS)
def test_a_gpu_that_fails_or_disagrees_gives_way_to_the_cpu(load_with, caplog, fault):
    on_cpu, loaded = load_with
    assert loaded(StandIn(on_cpu, FAULTS[fault])) is on_cpu
    assert "Using the CPU" in caplog.text and fault in caplog.text
    with pytest.raises(ModelError, match=fault):
        loaded(StandIn(on_cpu, FAULTS[fault]), "cuda")


def test_a_device_that_only_rounds_differently_is_used(load_with, caplog):
    on_cpu, loaded = load_with
    rounder = TutorModel(Checkpoint.load(on_cpu.folder), on_cpu.folder, devices.CPU)
    with torch.no_grad():
        for weights in rounder.engine.network.parameters():
            weights.copy_(weights.bfloat16())
    assert loaded(rounder) is rounder and not caplog.text


def test_training_does_not_get_a_gpu_that_cannot_multiply(monkeypatch, caplog):
    assert devices._multiplies_rightly(devices.CPU)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(devices, "_multiplies_rightly", crash)
    assert devices.choose_device() == devices.CPU and "no kernel image" in caplog.text
