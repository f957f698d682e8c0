"""These are the classic tips, by the names of the lessons that teach them."""

TITLES = {
    "rules": "The rules",
    "aces": "Read the table first",
    "cells": "Keep cells empty",
    "columns": "Empty a column",
    "kings": "Do not hurry a king",
    "runs": "Mind what a run buries",
    "undo": "Undo, and try another plan",
}
