"""A rule set has a key, by which stored data knows it whatever it is called."""

import json
from dataclasses import fields

from ..model.rules import Rules


def rules_key(rules: Rules) -> str:
    """Return the fields that differ from FreeCell's, as JSON. A new field changes no old key.

    >>> rules_key(fc.FREECELL), rules_key(fc.BAKERS_GAME)
    ('{}', '{"by_suit": true}')
    """
    values = ((field, getattr(rules, field.name)) for field in fields(rules))
    return json.dumps({f.name: value for f, value in values if value != f.default}, sort_keys=True)


def rules_name(key: str) -> str:
    """Return the name of the rule set with this key, or the key itself if it is damaged."""
    try:
        return Rules(**json.loads(key)).name
    except (ValueError, TypeError):
        return key
