"""Where a network runs."""

import logging
from collections.abc import Callable

import torch

from solver.errors import ModelError

CPU = torch.device("cpu")


def choose_device(name: str | None = None) -> torch.device:
    """The named device; otherwise CUDA or MPS where one is present and works, else the CPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    available = [kind for kind, found in present.items() if found]
    kind, _, number = (name or available[0]).partition(":")
    if kind not in available or (number and not (number.isdigit() and int(number) < torch.cuda.device_count())):
        raise ModelError(f"there is no device {name!r} here; choose from {', '.join(available)}")
    device = torch.device(name or kind)
    return device if device.type == "cpu" or passes(_multiplies_rightly, device, is_named=bool(name)) else CPU


def passes(probe: Callable[[torch.device], bool], device: torch.device, *, is_named: bool) -> bool:
    """Try a GPU. If it fails, say that the CPU takes over, or raise ModelError if the user asked for it by name."""
    try:
        if probe(device):
            return True
        fault = "its results differ from the CPU's"
    except Exception as error:  # drivers and kernels fail in too many ways to list
        fault = str(error).strip().partition("\n")[0] or type(error).__name__
    if is_named:
        raise ModelError(f"the device {device} doesn't work ({fault}); use --device cpu")
    logging.getLogger("geotutor").warning("Using the CPU, because the GPU (%s) failed its check: %s", device, fault)
    return False


def _multiplies_rightly(device: torch.device) -> bool:
    matrix = torch.arange(64.0).reshape(8, 8)
    return torch.allclose((matrix.to(device) @ matrix.to(device)).cpu(), matrix @ matrix, rtol=0.01)


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies bfloat16 itself. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return _cpu_has(device, "avx512_bf16", "amx_bf16")


def has_vnni(device: torch.device) -> bool:
    """Whether the CPU sums products of bytes in 32 bits, in one instruction."""
    return _cpu_has(device, "avx512_vnni", "avx_vnni")


def _cpu_has(device: torch.device, *features: str) -> bool:
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()  # an older torch doesn't say
    return device.type == "cpu" and any(capabilities.get(feature) for feature in features)
