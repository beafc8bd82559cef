"""Marking a student's moves again after the teacher has changed her key, which may be a tree or only an answer."""

from collections.abc import Sequence
from dataclasses import replace

from geotutor.guide.guide import Guide
from geotutor.guide.moves import LOOK, OUTSIDE, WHOLE, Move, keyed_answer
from geotutor.guide.replay import remarked, with_ending
from geotutor.guide.results import is_finished
from geotutor.marking.keys import mark_by_key
from geotutor.question import Question, execution_of


def marked_again(old: Question, moves: Sequence[Move], new: Question) -> list[Move]:
    """One move for each of `moves`."""
    before, after = execution_of(old), execution_of(new)
    moves = with_ending(before, moves) if before else moves
    if before and after and any(move.stage != WHOLE and move != LOOK for move in moves):
        return remarked(before, moves, after)
    done: list[Move] = []
    for move in moves:
        is_whole = move.kind == "answer" and (not before or move.stage == WHOLE or move.ending)
        if is_finished(done) or not is_whole:  # a step that was taken with the guide still counts as help
            done.append(Move(OUTSIDE, move.kind, move.typed, "ungraded" if move.verdict == "ungraded" else ""))
        elif after:
            again = Guide(after, done).whole_answer(move.typed)
            done.append(replace(again, skill=None, correct=None) if LOOK in done else again)
        else:
            done.append(keyed_answer(move.typed, mark_by_key(move.typed, new.answer or "", new.problem)))
    return done
