"""These are the names and the versions of the notebooks before they were grouped by reader."""

from .versions import Version

OLD_NAMES = {
    "1-player-first-game.ipynb": "1-play.ipynb",
    "2-player-lessons.ipynb": "5-learning-freecell.ipynb",
    "3-player-solutions.ipynb": "3-stepping-through-a-solution.ipynb",
    "4-teacher-studies.ipynb": "7-making-a-study.ipynb",
    "5-teacher-homework.ipynb": "9-homework-in-a-browser.ipynb",
    "6-teacher-classic-tips.ipynb": "6-are-the-tips-true.ipynb",
    "7-student-search-lab.ipynb": "4-inside-the-search.ipynb",
    "8-student-assignment.ipynb": "8-an-assignment.ipynb",
    "9-student-hard-deals.ipynb": "2-what-makes-a-deal-hard.ipynb",
}
# Each version is under the digest of its bytes, which its ledgers have. The oldest is first.
OLD_VERSIONS = {
    "1-play.ipynb": {
        "aa8343cb62611ca8": Version("311ef1c790da501e", "be925edd9f5eae5b"),
        "373b5488fcf162e4": Version("eb508fd76ad13885", "01e9ff25bc8f6406"),
    },
    "2-what-makes-a-deal-hard.ipynb": {
        "83670195419bd6e7": Version("32c2f74fcfa32f1e", "8c4640cf78956e5a"),
    },
    "3-stepping-through-a-solution.ipynb": {
        "0760b1df2eeb69c5": Version("fab1289a3d116df0", "213beff5d88c2c45"),
    },
    "4-inside-the-search.ipynb": {
        "b3f978c5819e2836": Version("3085cefbba6974ba", "1a94fcaac26e5e87"),
        "a4e3fbb6c8a130b9": Version("665cb065a5147315", "957c80acaf12ca1b"),
    },
    "5-learning-freecell.ipynb": {
        "0a807c8f88a6a35d": Version("97ce0625cec70afd", "97ce0625cec70afd"),
        "69717ac8fbec1a0f": Version("ef190b0b61bbb256", "91dc39a18ed2a7e5"),
        "5d4fef6b18337712": Version("a149976240cccc23", "3235c58b50ba5b9d"),
    },
    "6-are-the-tips-true.ipynb": {
        "fdc4b27a12d601bb": Version("e65bc43c6c0096d7", "8d216cedd8462350"),
        "f0c12ee4974fc161": Version("a46b396a3c0f0954", "9a0d3d40141c1789"),
    },
    "7-making-a-study.ipynb": {
        "446cba292448b4ab": Version("8a8816e1fbe254e0", "0bcaac5cb63bc4f2"),
        "9a9aa8dc853aae24": Version("f86c6a77f6a182ad", "782667fc348a3f95"),
    },
    "8-an-assignment.ipynb": {
        "b54562c26399c170": Version("e3d39b49bacfc09d", "b32b4309c1f6c552"),
        "4213c87d5135fbe4": Version("da6e8f1a02e4841e", "b103015a90a0780e"),
    },
    "9-homework-in-a-browser.ipynb": {
        "0ff6b7c4af4feb57": Version("67ccdcdb4631b2d5", "640f7ccec4331e7e"),
        "143172f46fca7ac0": Version("bb9e882740e31ab7", "e15520af8be48e4d"),
    },
}
