"""This package grades deals: levels, the catalog, features and surveys."""
