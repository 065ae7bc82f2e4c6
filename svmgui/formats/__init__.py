"""Files to values and back. `reading` and `writing` hold the tables of formats."""
