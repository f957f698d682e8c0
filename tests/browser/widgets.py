"""Code that shows each widget."""

WIDGETS = {
    "table": "fc.Table(617)",
    "stepper": "fc.Stepper(617, index=20)",
    "review": "fc.Stepper(fc.review(fc.Line(617, '1a 1b 1c 2d')))",
    "search": "fc.SearchExplorer(fc.solve(617, goal='fast', trace=True))",
    "difficulty": "fc.DifficultyExplorer()",
    "study": "fc.StudyBoard(fc.review(fc.Line(617, '1a 1b 1c 2d')), analysis=True)",
    "editor": "fc.BoardEditor(fc.deal(1).play('6a 6b'))",
    "lesson": "fc.Lesson('kings')",
    "trainer": "fc.Trainer(store=None)",
    "problems": "fc.ProblemSet(['cells', 2], title='Week 1')",
    "puzzle": "fc.Puzzle(1, 'Two cards are in the way.', goal='home', highlight='AC', max_moves=2)",
}
