"""Marking a student's moves again, after the tree that they were guided by has been corrected."""

from collections.abc import Sequence
from dataclasses import replace

from geotutor.guide.guide import Guide
from geotutor.guide.moves import LOOK, OUTSIDE, UNPLACED, WHOLE, Move
from kg.tables import Language, Words
from solver.trees.execution import Execution

VOID = Words(
    "A person has corrected this problem, so this step no longer counts.", "这道题已由人工更正，这一步不再计入。"
)


class _Replay(Guide):
    def play(self, move: Move) -> None:
        self._play(move)


def remarked(old: Execution, moves: Sequence[Move], new: Execution | None, done: Sequence[Move] = ()) -> list[Move]:
    """One move for each of `moves`, of which the first few may be `done` already. None is a problem with no answer.

    What answered a question that only the old tree asked is void. A student who was led by the old tree may now be
    marked wrong, but loses no mastery for it.
    """
    language, rest = old.problem.language, moves[len(done) :]
    if not new or not rest:
        return [*done, *(_void(move, language) for move in rest)]
    before, after = _Replay(old, moves[: len(done)]), _Replay(new, done)
    result, was_led = list(done), False
    for move in rest:
        again = _again(move, before, after) or _void(move, language)
        if LOOK in result or (was_led and again.correct is False):
            again = replace(again, skill=None, correct=None)
        was_led |= again.verdict != move.verdict or move.kind == "hint"
        before.play(move)
        after.play(again)
        result.append(again)
    return result


def with_ending(execution: Execution, moves: Sequence[Move]) -> list[Move]:
    """Moves that were set aside before stages had keys don't say whether they finished the problem. These do."""
    told = list(moves)
    last = max((at for at, move in enumerate(told) if move.verdict == "right"), default=None)
    if last is not None and told[last].stage == UNPLACED and not any(move.ending for move in told):
        again = Guide(execution, told[:last]).redone(told[last])
        told[last] = replace(told[last], ending=again.ending if again else None)
    return told


def _again(move: Move, before: Guide, after: Guide) -> Move | None:
    if not after.current:
        return None
    if move == LOOK:
        return move
    is_same_task = before.current is not None and before.current.prompt == after.current.prompt
    if move.kind == "answer":
        again = after.answer(move.typed)
        if again.verdict != "right" and (move.stage == WHOLE or move.ending):
            again = replace(again, stage=WHOLE)
        return again if again.verdict == "right" or is_same_task or _was_final(move, before) else None
    if not is_same_task:
        return None
    if move.kind == "choice":
        choices = after.current.choices
        return after.choose(choices.index(move.typed)) if move.typed in choices else None
    if move.kind == "hint":
        return after.hint() if after.can_hint else None
    return after.go_on() if after.can_go_on else None


def _was_final(move: Move, guide: Guide) -> bool:
    """Whether a typed value was meant for the whole problem, and not for a step."""
    if move.ending or move.stage in (WHOLE, OUTSIDE):
        return move.stage != OUTSIDE
    is_choosing = bool(guide.current and guide.current.choices)
    return guide.position == len(guide.tasks) - 1 or (move.verdict != "right" and (not guide.position or is_choosing))


def _void(move: Move, language: Language) -> Move:
    return Move(OUTSIDE, move.kind, move.typed, "ungraded", feedback=VOID.say(language), read_as=move.read_as)
