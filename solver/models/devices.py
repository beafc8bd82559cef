"""Where a network runs."""

import torch

from solver.errors import ModelError


def choose_device(name: str | None = None) -> torch.device:
    """The named device; otherwise CUDA or MPS where present, else the CPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    available = [kind for kind, found in present.items() if found]
    kind, _, number = (name or available[0]).partition(":")
    if kind not in available or (number and not (number.isdigit() and int(number) < torch.cuda.device_count())):
        raise ModelError(f"there is no device {name!r} here; choose from {', '.join(available)}")
    return torch.device(name or kind)


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware multiplies bfloat16 itself. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return _cpu_has(device, "avx512_bf16", "amx_bf16")


def has_int8(device: torch.device) -> bool:
    """Whether torch has a fast int8 product here. Elsewhere its fallback is slower than float32."""
    return _cpu_has(device, "avx512_vnni")


def _cpu_has(device: torch.device, *features: str) -> bool:
    capabilities: dict[str, object] = getattr(torch.cpu, "get_capabilities", dict)()  # an older torch doesn't say
    return device.type == "cpu" and any(capabilities.get(feature) for feature in features)
