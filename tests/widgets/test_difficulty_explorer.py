import pytest

import freecell_widget as fc

RULES = fc.Rules(columns=5, ranks=7)


def test_a_survey_of_other_rules_is_filtered_and_played():
    survey = fc.survey(range(1, 101), rules=RULES, grade=True, workers=1)
    with pytest.raises(fc.FreeCellError, match="as rules="):
        fc.DifficultyExplorer(survey)
    explorer = fc.DifficultyExplorer(survey, rules=RULES)
    picture, game = explorer._shares.value, explorer.table.game
    explorer._levels["easy"].value = False
    explorer._ranges["ace_depth"].value = (8, 10)
    wanted = survey[(survey.level != "easy") & survey.ace_depth.between(8, 10)]
    assert explorer.selection.deal.tolist() == wanted.deal.tolist()
    assert explorer._shares.value != picture
    assert explorer.table.game is game
    explorer._deals.index = 2
    assert explorer.table.game.start == fc.deal(wanted.deal.iloc[1], rules=RULES)
    for box in explorer._levels.values():
        box.value = False
    assert "<b>0</b> of 100" in explorer._count.value
