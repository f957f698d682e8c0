import random

from freecell_widget import Verdict
from freecell_widget.advice.losing_move import losing_move, verdicts_along


def test_all_that_can_be_known_is_found_and_nothing_more_is_claimed():
    rng = random.Random(0)
    for _ in range(2_000):
        size = rng.randint(1, 30)
        winnable, share = rng.randint(0, size), rng.choice([0, 0, 0.2, 0.9])
        truth = [Verdict.SOLVED] * winnable + [Verdict.UNSOLVABLE] * (size - winnable)
        answers = [Verdict.UNKNOWN if rng.random() < share else verdict for verdict in truth]
        follows = [
            Verdict.SOLVED in answers[at:] or Verdict.UNSOLVABLE in answers[: at + 1]
            for at in range(size)
        ]
        found = verdicts_along(range(size), answers.__getitem__)
        assert found == [t if f else Verdict.UNKNOWN for t, f in zip(truth, follows, strict=True)]
        is_proved = 0 < winnable < size and all(follows)
        assert losing_move(found) == (winnable - 1 if is_proved else None)


def test_a_long_game_takes_few_searches():
    asked = []

    def judge(at):
        asked.append(at)
        return Verdict.SOLVED if at <= 123 else Verdict.UNSOLVABLE

    assert losing_move(verdicts_along(range(10_000), judge)) == 123
    assert len(asked) < 30
