"""Small arithmetic stories, each with several questions, so that the question must decide the tree."""

from collections.abc import Iterator
from itertools import count
from random import Random

from data.rows import Row

NAMES = {
    "she": "Ava Mina Zoe Priya Lena Rosa Nia Hana Tess Amara Ines Yuki Freya Dina Carla Molly".split(),
    "he": "Omar Theo Ravi Luis Ben Kofi Ivan Noah Sami Hugo Jun Eli Marco Felix Owen Arjun".split(),
}
THINGS = (
    "apples pears plums buttons shells stamps cards crayons pencils books comics stickers beads balloons muffins "
    "biscuits coins toys magnets ribbons flowers eggs tickets badges bottles puzzles carrots lemons kites games"
).split()
GAINS = [
    ("found", "find"),
    ("bought", "buy"),
    ("won", "win"),
    ("received", "receive"),
    ("made", "make"),
    ("got", "get"),
]
LOSSES = [("lost", "lose"), ("sold", "sell"), ("gave away", "give away"), ("used", "use"), ("threw away", "throw away")]
DEEDS = [
    *GAINS,
    ("counted", "count"),
    ("packed", "pack"),
    ("collected", "collect"),
    ("sold", "sell"),
    ("sorted", "sort"),
]
TIMES = [
    ("on Monday", "on Tuesday", "on Friday"),
    ("in the morning", "in the afternoon", "in the evening"),
    ("last week", "yesterday", "today"),
    ("at home", "at school", "at the fair"),
    ("in May", "in June", "in July"),
]
HOLDERS = [
    ("box", "boxes"),
    ("bag", "bags"),
    ("tray", "trays"),
    ("basket", "baskets"),
    ("row", "rows"),
    ("pack", "packs"),
]

Questions = list[tuple[str, str]]


class Cast:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.they = random.choice(list(NAMES))
        self.name = random.choice(NAMES[self.they])
        self.friend, self.third = random.sample([n for names in NAMES.values() for n in names if n != self.name], 2)
        self.things, self.others = random.sample(THINGS, 2)
        self.small, self.middle, self.large, self.largest = sorted(
            random.sample(range(2, random.choice([20, 60, 400])), 4)
        )

    def any_order(self) -> list[int]:
        return self.random.sample([self.small, self.middle, self.large, self.largest], 4)

    def shuffled(self, *facts: str) -> str:
        return " ".join(self.random.sample(facts, len(facts)))

    def maybe(self, fact: str) -> str:
        return fact if self.random.random() < 0.5 else ""


def story_rows(random: Random) -> Iterator[Row]:
    """An endless stream."""
    for family in count():
        story, questions = random.choice([_changes, _changes, _amounts, _comparisons, _groups])(Cast(random))
        for question, tree in random.sample(questions, min(3, len(questions))):
            yield Row(
                " ".join(f"{story} {question}".split()), "en", tree, family=f"story-{family}", source="compositions"
            )


def _n(value: int) -> str:
    return f"{{{value}}}"


def _gap(a: int, b: int, first: str, second: str, frame: str, random: Random) -> tuple[str, str]:
    """A "how many more" or "how many fewer" question that is true of these two amounts."""
    (low, less), (high, more) = sorted([(a, first), (b, second)])
    words = ("more", more, less) if random.random() < 0.75 else ("fewer", less, more)
    return frame.format(*words), f"{_n(high)} - {_n(low)}"


def _changes(cast: Cast) -> tuple[str, Questions]:
    random, name, they, things = cast.random, cast.name, cast.they, cast.things
    (gained, gain), (lost, lose) = random.choice(GAINS), random.choice(LOSSES)
    start, end = random.sample([cast.large, cast.largest], 2)
    up, down = random.sample([cast.small, cast.middle], 2)
    first = random.choice(
        [f"{name} had {{}} {things}.", f"At first {name} had {{}} {things}.", f"{name} started with {{}} {things}."]
    )
    last = random.choice(
        [
            f"Now {they} has {end} {things}.",
            f"{they.title()} ended up with {end}.",
            f"In the end {they} had {end} {things}.",
        ]
    )
    got, gone = f"{they.title()} {gained} {{}} more {things}.", f"{they.title()} {lost} {{}} {things}."
    aside = random.choice(
        [
            f"{they.title()} also {random.choice([gained, lost])} {{}} {cast.others}.",
            f"{cast.friend} {lost} {{}} {things}.",
        ]
    )
    now = random.choice([f"How many {things} does {name} have now?", f"How many {things} has {name} got in the end?"])
    before = random.choice(
        [f"How many {things} did {name} have at first?", f"How many {things} did {name} start with?"]
    )
    versus = _gap(up, down, gain, lose, f"How many {{}} {things} did {name} {{}} than {{}}?", random)
    s, e, u, d = map(_n, (start, end, up, down))
    change = gone if start > end else got
    return random.choice(
        [
            (
                f"{first.format(start)} "
                f"{cast.shuffled(got.format(up), gone.format(down), cast.maybe(aside.format(end)))}",
                [(now, f"{s} + {u} - {d}"), versus],
            ),
            (
                f"{first.format('some')} {cast.shuffled(got.format(up), gone.format(down))} {last}",
                [(before, f"{e} + {d} - {u}"), versus],
            ),
            (
                f"{first.format('some')} {cast.shuffled(got.format(up), cast.maybe(aside.format(down)))} {last}",
                [(before, f"{e} - {u}")],
            ),
            (
                f"{first.format('some')} {cast.shuffled(gone.format(down), cast.maybe(aside.format(up)))} {last}",
                [(before, f"{e} + {d}")],
            ),
            (f"{first.format(start)} {cast.shuffled(gone.format(down), aside.format(up))}", [(now, f"{s} - {d}")]),
            (f"{first.format(start)} {cast.shuffled(got.format(up), aside.format(down))}", [(now, f"{s} + {u}")]),
            (
                f"{first.format(start)} {cast.shuffled(change.format('some'), cast.maybe(aside.format(up)))} {last}",
                [
                    (f"How many {things} did {name} {lose}?", f"{s} - {e}")
                    if start > end
                    else (f"How many {things} did {name} {gain}?", f"{e} - {s}")
                ],
            ),
            (
                f"{name} had {start} {things} and {end} {cast.others}. "
                f"{they.title()} {lost} {down} {things} and {up} {cast.others}.",
                [
                    (f"How many {things} are left?", f"{s} - {d}"),
                    (f"How many {cast.others} does {they} still have?", f"{e} - {u}"),
                    _gap(down, up, things, cast.others, f"How many {{}} {{}} than {{}} did {they} {lose}?", random),
                    _gap(
                        start,
                        end,
                        things,
                        cast.others,
                        f"How many {{}} {{}} than {{}} did {they} have at first?",
                        random,
                    ),
                ],
            ),
        ]
    )


def _amounts(cast: Cast) -> tuple[str, Questions]:
    """Three amounts of one thing, told apart by when or by whose they are, and perhaps one of another."""
    random, name, things = cast.random, cast.name, cast.things
    (did, do), (*values, extra) = random.choice(DEEDS), cast.any_order()
    i, j, _ = random.sample(range(3), 3)
    if random.random() < 0.5:
        marks = random.choice(TIMES)
        facts = [f"{name} {did} {value} {things} {mark}." for value, mark in zip(values, marks, strict=True)]
        if random.random() < 0.5:
            facts = [
                f"{name} {did} {values[0]} {things} {marks[0]}, {values[1]} {marks[1]} and {values[2]} {marks[2]}."
            ]
        pair, gap = (
            f"How many {things} did {name} {do} {marks[i]} and {marks[j]}?",
            f"How many {{}} {things} did {name} {do} {{}} than {{}}?",
        )
        total = f"How many {things} did {name} {do} in all?"
    else:
        marks = (name, cast.friend, cast.third)
        facts = [f"{mark} {did} {value} {things}." for value, mark in zip(values, marks, strict=True)]
        pair, gap = (
            f"How many {things} did {marks[i]} and {marks[j]} {do} together?",
            f"How many {{}} {things} did {{}} {do} than {{}}?",
        )
        total = f"How many {things} did they {do} altogether?"
    aside = f"{name} {did} {extra} {cast.others}." if random.random() < 0.35 else ""
    questions = [(pair, f"{_n(values[i])} + {_n(values[j])}"), (total, " + ".join(map(_n, values)))]
    questions += [_gap(values[a], values[b], marks[a], marks[b], gap, random) for a, b in ((i, j), (j, 3 - i - j))]
    return cast.shuffled(*facts, aside), questions


def _comparisons(cast: Cast) -> tuple[str, Questions]:
    random, name, friend, things = cast.random, cast.name, cast.friend, cast.things
    times = random.randint(2, 9)
    known, step = cast.largest * times, random.choice([cast.small, cast.middle])
    relation, sign, inverse, by = random.choice(
        [
            (f"{step} more {things} than", "+", "-", step),
            (f"{step} fewer {things} than", "-", "+", step),
            (f"{times} times as many {things} as", "*", "/", times),
        ]
    )
    is_forwards = random.random() < 0.5
    subject, other = (friend, name) if is_forwards else (name, friend)
    sought = f"{_n(known)} {sign if is_forwards else inverse} {_n(by)}"
    aside = random.choice([f"{cast.third} has {cast.large} {things}.", f"{friend} has {cast.large} {cast.others}."])
    if random.random() < 0.4 and cast.large != by:
        aside = f"{cast.third} has {cast.large} {random.choice(['more', 'fewer'])} {things} than {name}."
    story = cast.shuffled(
        f"{name} has {known} {things}.", f"{subject} has {relation} {other}.", cast.maybe(aside) * (cast.large != by)
    )
    return story, [
        (f"How many {things} does {friend} have?", sought),
        (f"How many {things} do {name} and {friend} have in total?", f"{_n(known)} + ({sought})"),
    ]


def _groups(cast: Cast) -> tuple[str, Questions]:
    random, name, things, others = cast.random, cast.name, cast.things, cast.others
    holder, holders = random.choice(HOLDERS)
    groups, each, more_groups, more_each = random.sample(range(2, 20), 4)
    whole = groups * each + 20 * each
    g, e, h, f, w = map(_n, (groups, each, more_groups, more_each, whole))
    aside = cast.maybe(
        random.choice(
            [
                f"{name} also has {more_groups} {others}.",
                f"Each {holder} costs ${more_each}.",
                f"{cast.friend} has {more_groups} {holders}.",
            ]
        )
    )
    return random.choice(
        [
            (
                cast.shuffled(
                    f"{name} has {groups} {holders} of {things} and {more_groups} {holders} of {others}.",
                    f"Each {holder} of {things} holds {each}, and each {holder} of {others} holds {more_each}.",
                ),
                [
                    (f"How many {things} does {name} have?", f"{g} * {e}"),
                    (f"How many {others} are there?", f"{h} * {f}"),
                    (f"How many {holders} does {name} have?", f"{g} + {h}"),
                    (f"How many {things} and {others} are there in all?", f"{g} * {e} + {h} * {f}"),
                    _gap(
                        groups,
                        more_groups,
                        things,
                        others,
                        f"How many {{}} {holders} of {{}} than {{}} are there?",
                        random,
                    ),
                ],
            ),
            (
                f"{name} has {groups} {holders}. "
                + cast.shuffled(
                    f"Each {holder} has {each} {things}.", f"There are {more_each} {others} in each {holder}."
                ),
                [
                    (f"How many {things} are there altogether?", f"{g} * {e}"),
                    (f"How many {others} does {name} have?", f"{g} * {f}"),
                    (f"How many {things} and {others} are in each {holder}?", f"{e} + {f}"),
                    (f"How many {things} and {others} are there in total?", f"{g} * ({e} + {f})"),
                ],
            ),
            (
                cast.shuffled(f"{name} has {whole} {things}.", f"Each {holder} holds {each} {things}.", aside),
                [(f"How many {holders} can {name} fill with {things}?", f"{w} / {e}")],
            ),
            (
                cast.shuffled(f"{name} puts {whole} {things} equally into {each} {holders}.", aside),
                [(f"How many {things} are in each of {name}'s {holders}?", f"{w} / {e}")],
            ),
            (
                f"{name} had {whole + more_each} {things} and {random.choice(LOSSES)[0]} {more_each}. "
                f"The rest went into {holders} of {each}.",
                [
                    (f"How many {holders} were filled?", f"({_n(whole + more_each)} - {f}) / {e}"),
                    (f"How many {things} went into the {holders}?", f"{_n(whole + more_each)} - {f}"),
                ],
            ),
        ]
    )
