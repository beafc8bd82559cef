"""A problem and its tree as the three columns that hold them."""

import json
from typing import Any

from geotutor.store.core.hashing import digest
from geotutor.store.core.limits import PROBLEM, TREE
from kg.tables import Words
from solver.errors import InputError, TreeSyntaxError
from solver.problem import Problem
from solver.trees.nodes import Tree
from solver.trees.parser import parse_tree

UNSTORABLE_TREE = Words("This working can't be saved: {reason}.", "这个算式不能保存：{reason}。")


def fingerprint(problem: Problem, tree: Tree | None) -> str:
    """The same for the same text and tree."""
    return digest(json.dumps([problem.text, tree and str(tree)]))


def packed(problem: Problem, tree: Tree | None) -> dict[str, Any]:
    PROBLEM.check(problem.text)
    printed = tree and TREE.check(str(tree))
    if printed:
        try:
            parse_tree(printed)  # one row that can't be read back would break every list that it is in
        except TreeSyntaxError as error:
            raise InputError("tree", UNSTORABLE_TREE, reason=error) from error
    return {"problem": problem.to_json(), "tree": printed, "fingerprint": fingerprint(problem, tree)}
