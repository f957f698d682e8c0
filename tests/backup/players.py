"""A device is a store that a player fills through the real widgets."""

import random
import sqlite3
from contextlib import closing

import freecell_widget as fc
from freecell_widget import backup
from freecell_widget.controllers.stepper import StepperController
from freecell_widget.formats import game_file
from freecell_widget.model.tree import path_to, walk
from freecell_widget.play.unfinished import unfinished_games
from freecell_widget.storage.store import Store

from ..controllers.helpers import tell, wait_for_jobs
from ..controllers.study_helpers import TEXT, comment
from ..course.test_shared_computer import RIGHT, opened, play

SMALL = fc.Rules(columns=4, cells=4, ranks=2)  # Random moves soon win this.
LINE = fc.Line(617, "83 53 6a")


class Device:
    def __init__(self, path):
        self.path, self.store = path, Store(path)

    def backup(self, **options):
        return backup.dumps(self.store, **options).encode()

    def restore(self, source):
        return backup.merge(self.store, source if isinstance(source, bytes) else source.backup())

    def sql(self, query, *values):
        self.store.write(lambda db: None)
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(query, values).fetchall()

    def rows(self):
        tables = ("games", "saves", "drafts", "settings", "attempts")
        return {name: set(self.sql(f"SELECT * FROM {name}")) for name in tables}

    def game(self, moves, deal=617):
        game = fc.Game(deal, store=self.path)
        game.play(moves)
        return game

    def unfinished(self):
        return [game.open() for game in unfinished_games(self.store, 100)]

    def lines(self):
        return sorted(str(game.line) for game in self.unfinished())

    def write(self, *comments):
        board = fc.StudyBoard(TEXT, store=self.path)
        for text in comments:
            comment(board, "83", text)
        board.close()

    def answer(self, name, index, moves):
        play(opened(name, self.path), index, moves).close()

    def train(self, is_solved):
        trainer = fc.Trainer(store=self.path)
        trainer._controller.series.mistakes = []
        trainer.game.play(trainer.solution.moves) if is_solved else tell(trainer, do="solve")
        wait_for_jobs()
        trainer.close()

    def learn(self, name, index):
        lesson = fc.Lesson(name, store=self.path)
        tell(lesson, do="step", index=index)
        lesson.game.play(lesson.solution.moves)
        wait_for_jobs()
        lesson.close()

    def practise(self, rng, is_new=False):
        stepper = StepperController(LINE, self.path)
        offers = stepper.frame["practice"]
        if offers and not is_new:
            tell(stepper, do="continue", save=rng.choice(offers)["save"])
        else:
            tell(stepper, do="practise", index=1, step=0)
        wander(stepper.child.game, rng)
        stepper.close()

    def work(self):
        """Return all that must never be lost, as a set of facts."""
        found = {("attempt", *row) for row in self.sql("SELECT * FROM attempts")}
        found |= {("setting", name) for (name,) in self.sql("SELECT name FROM settings")}
        for id, outcome, assisted in self.sql("SELECT id, outcome, assisted FROM games"):
            found |= {("game", id)} | ({("won", id)} if outcome == "won" else set())
            if assisted:
                found.add(("assisted", id))
        texts = self.sql("SELECT game, text FROM saves")
        texts += self.sql("SELECT 'practice', text FROM drafts WHERE key GLOB 'practice:*'")
        for id, text in texts:
            root = path_to(fc.Game.from_snapshot(game_file.loads(text)).node)[0]
            found |= {("line", id, node.line.moves) for node in walk(root)}
        found |= {
            ("right", *r) for r in self.sql("SELECT key FROM drafts WHERE key GLOB '*:right'")
        }
        query = "SELECT text FROM drafts WHERE instr(key, ':') = 0 OR key GLOB 'version:*'"
        return found | {("study", text) for (text,) in self.sql(query)}

    def act(self, rng):
        match rng.randrange(10):
            case 0:
                wander(fc.Game(fc.deal(rng.randint(1, 9), rules=SMALL), store=self.path), rng)
            case 1 | 2 | 3 if games := self.unfinished():
                game = rng.choice(games)
                wander(game, rng)
                if rng.random() < 0.2:
                    game.mark_assisted()
                if rng.random() < 0.1:
                    game.session.save(given_up=True)
            case 4 | 5:
                self.write(f"Note {rng.random()}")
            case 6:
                self.practise(rng, is_new=rng.random() < 0.3)
            case 7:
                self.answer(rng.choice(["Ada", "Bo"]), 0, rng.choice([RIGHT, "6a", "6b"]))
            case 8:
                table = fc.Table(1, store=self.path)
                setattr(table, rng.choice(["sound", "four_colour"]), rng.random() < 0.5)
                table.close()
            case _:
                wander(fc.Game(rng.randint(1, 9), store=self.path), rng)


def wander(game, rng: random.Random):
    for _ in range(rng.randint(1, 9)):
        moves = game.board.legal_moves()
        if game.board.is_won:
            return
        if not moves or (game.can_undo and rng.random() < 0.2):
            game.undo()
        else:
            game.play(rng.choice([move for move in moves if move.target == "h"] or moves))
