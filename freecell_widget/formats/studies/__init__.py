"""A study is annotated games with variations. docs/formats.md describes its text."""
