"""A paper's network behind the interface that all models share."""

import math
from collections.abc import Sequence
from pathlib import Path

import torch

from kg.tables import Words
from solver.errors import MAX_TOKENS, InputError
from solver.models.interface import Prediction
from solver.models.papers.checkpoint import load_network
from solver.models.papers.search import beam_search
from solver.models.papers.words import Worded, from_problem
from solver.problem import Problem
from solver.trees.nodes import Tree

MOST_UNKNOWN = 0.5  # the share of a text's words
LANGUAGE_NAMES = {"en": Words("English", "英文"), "zh": Words("Chinese", "中文")}
OTHER_LANGUAGE = Words("This model can't read {name}.", "这个模型读不懂{name}。")
UNKNOWN_WORDS = Words("This model doesn't know most of these words.", "这道题里的大部分词，这个模型都不认识。")
TOO_MANY_WORDS = Words(
    "That is longer than this model's limit of {limit} words.", "题目超过了这个模型{limit}个词的上限。"
)


class PaperModel:
    may_be_sure = False  # about one in ten of its most confident answers is wrong

    def __init__(self, folder: Path, device: torch.device) -> None:
        self.folder, self.network = folder, load_network(folder).to(device).eval()
        self.design, self.vocabulary = self.network.design, self.network.vocabulary

    def read(self, problem: Problem) -> Worded:
        return from_problem(problem, self.vocabulary.word_ids)

    def check(self, problem: Problem) -> None:
        """These networks have no way to say that they don't know, and would answer anything."""
        if problem.language not in self.vocabulary.languages:
            raise InputError("language", OTHER_LANGUAGE.filled(name=LANGUAGE_NAMES[problem.language]))
        words = [word for word in self.read(problem).words if word.isalpha()]
        if len(words) > MAX_TOKENS:
            raise InputError("too_long", TOO_MANY_WORDS, limit=MAX_TOKENS)
        if not words or sum(word not in self.vocabulary.word_ids for word in words) > MOST_UNKNOWN * len(words):
            raise InputError("language", UNKNOWN_WORDS)

    def predict(self, problems: Sequence[Problem], width: int) -> list[list[Prediction]]:
        return self.predict_worded([self.read(problem) for problem in problems], width)

    def predict_worded(self, texts: Sequence[Worded], width: int) -> list[list[Prediction]]:
        with torch.inference_mode():
            beams = beam_search(self.network, [self.vocabulary.input(text, self.design) for text in texts], width)
        return [
            [Prediction(self.vocabulary.tree(found.partial.outputs, text), found.score) for found in beam]
            for text, beam in zip(texts, beams, strict=True)
        ]

    def score(self, problems: Sequence[Problem], trees: Sequence[Sequence[Tree]]) -> list[list[float]]:
        """A tree that the network has no symbols for scores minus infinity."""
        texts = [self.read(problem) for problem in problems]
        inputs = [self.vocabulary.input(text, self.design) for text in texts]
        targets = [[self.vocabulary.target(tree, text) for tree in own] for text, own in zip(texts, trees, strict=True)]
        pairs = [(text, target) for text, own in zip(inputs, targets, strict=True) for target in own if target]
        with torch.inference_mode():
            scores = iter(self.network.follow(*zip(*pairs, strict=True)).log_probability.tolist() if pairs else ())
        return [[next(scores) if target else -math.inf for target in own] for own in targets]

    def attention(self, problem: Problem, tree: Tree) -> list[list[tuple[str, float]]]:
        """For each node of a tree that it predicted, in prefix order, each word and its weight."""
        text = self.read(problem)
        target = self.vocabulary.target(tree, text)
        if target is None:
            raise ValueError(f"{self.design.name} can't write {tree}")
        with torch.inference_mode():
            followed = self.network.follow([self.vocabulary.input(text, self.design)], [target])
        return [list(zip(text.shown, weights.tolist(), strict=True)) for weights in followed.attention[0]]
