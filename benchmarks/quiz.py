"""A large quiz, against one of a tenth of its size."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from random import Random

import wordindex

from harness import Result, Workspace, cost, on_page, side_by_side, worst

START = datetime(2030, 1, 1, tzinfo=UTC)


def measure(space: Workspace) -> Iterator[Result]:
    words = list({"".join(sorted(word)): word for word in space.words}.values())
    Random(0).shuffle(words)
    many, few, results = space.count(50_000), space.count(5000), []
    with ExitStack() as stack:
        source, quizzes = stack.enter_context(wordindex.connect(space.database)), []
        for size in (many, few):
            source.backup(path := space.folder / f"quiz{size}.db")
            quizzes.append(quiz := stack.enter_context(wordindex.connect(path)).lexicon().quiz())
            quiz.add(words[:size])
            for word in words[: size // 500]:
                quiz.answer(word, [word, *source.lexicon().info(word).anagrams], now=START)

        for kind, now in [("new", START + timedelta(days=1)), ("due", START + timedelta(days=9))]:
            sides = [lambda _, quiz=quiz, now=now: quiz.next_question(now=now) for quiz in quizzes]
            times = side_by_side(*sides, range(space.count(200)), 10, compare=False)
            results.append(cost(f"the next {kind} question", times, f"{few:,} questions", 2))
        for start, size, count in [(many, 1, 100), (many + 100, 200, 10)]:
            sides = [lambda at, quiz=quiz, size=size: quiz.add(words[at : at + size]) for quiz in quizzes]
            times = side_by_side(*sides, range(start, start + size * space.count(count), size), compare=False)
            results.append(cost(f"adding {size} at a time", times, f"{few:,} questions", 2))
    yield from results
    yield on_page(worst(results, f"4 steps with {many:,} questions"))
