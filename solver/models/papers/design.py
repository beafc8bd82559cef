"""Which paper's network, and with which switches."""

from dataclasses import dataclass

from solver.errors import ModelError

# What the authors' released code does where their paper says otherwise.
S2G_CODE = ("state-query", "siblings", "plain-children")
KA_S2T_CODE = ("transformer", "tanh-children", "one-softmax", "token-aggregation")
AS_RELEASED = {"s2g": S2G_CODE, "s2g-kg": S2G_CODE, "ka-s2t": KA_S2T_CODE, "gts": ()}
ABLATIONS = ("no-knowledge", "one-category", "no-phrases", "no-aggregation", "no-child-loss")  # KA-S2T, Tables 2 and 3
PAPER_MODELS = tuple(AS_RELEASED)
RELEASED = "as-released"  # stands for all of a model's switches in AS_RELEASED
PRINTED = "as-printed"  # KA-S2T without the changes that it needs to learn well: see docs/internals/papers.md
BEAM = 5  # in both papers


@dataclass(frozen=True)
class Design:
    model: str
    switches: tuple[str, ...] = ()
    width: int = 512  # of a decoder state. Embeddings are a quarter of it.

    def __post_init__(self) -> None:
        if self.model not in PAPER_MODELS:
            raise ModelError(f"there is no paper's model {self.model!r}; choose from {', '.join(PAPER_MODELS)}")
        known = (*AS_RELEASED[self.model], *((*ABLATIONS, PRINTED) if self.model == "ka-s2t" else ()))
        for switch in self.switches:
            if switch not in known and not (switch == RELEASED and known):
                choices = f"choose from {', '.join((*known, RELEASED))}" if known else "it has none"
                raise ModelError(f"{self.model} has no switch {switch!r}; {choices}")

    @staticmethod
    def named(name: str) -> "Design":
        """
        >>> Design.named("s2g+as-released").has("siblings")
        True
        """
        model, *switches = name.split("+")
        return Design(model, tuple(sorted(set(switches))))

    @property
    def name(self) -> str:
        return "+".join((self.model, *self.switches))

    @property
    def is_binary(self) -> bool:
        return self.model in ("ka-s2t", "gts")

    def has(self, switch: str) -> bool:
        return switch in self.switches or (RELEASED in self.switches and switch in AS_RELEASED[self.model])
