"""Follow plans in other apps, and go back from lost games: `python -m benchmarks.answers`."""

import random
import statistics
import time

import freecell_widget as fc
from freecell_widget.advice.answer_wording import way_back_text
from freecell_widget.advice.answers import way_back
from tests.advice.other_app import stuck_game, undone
from tests.advice.test_answers import answer_for, check_plan
from tests.positions import wander

DEALS = range(1001, 1201)


def main() -> None:
    boards = [wander(fc.deal(n), n % 4 * 4, random.Random(n)).end for n in DEALS]
    answer_for(boards[0])
    started = time.process_time()
    plans = [found.plan for found in map(answer_for, boards) if found.plan]
    seconds = (time.process_time() - started) / len(boards)
    moves = statistics.mean(plan.move_count for plan in plans)
    warned = sum(bool(check_plan(plan.start)) for plan in plans)
    print(f"{len(plans)} plans of {moves:.1f} moves, at {seconds:.2f} s an answer, were followed.")
    print(f"{warned} keep a card back.")

    games = [stuck_game(fc.deal(number)) for number in DEALS]
    games = [game for game in games if fc.solve(game.end, goal="fast").verdict == "unsolvable"]
    backs = [way_back(game.start, game.end) for game in games]
    stops = [undone(game, way_back_text(back)[0]) for game, back in zip(games, backs, strict=True)]
    later = [stop for game, stop in zip(games, stops, strict=True) if stop != game.start]
    winnable = sum(fc.solve(stop, goal="fast").verdict == "solved" for stop in later)
    print(f"{len(games)} games were lost. {sum(bool(back.route) for back in backs)} got a route.")
    print(f"Undo stopped short of the deal in {len(later)}, and {winnable} of those can be won.")


if __name__ == "__main__":
    main()
