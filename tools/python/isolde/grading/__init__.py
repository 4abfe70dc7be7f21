"""Runs students' code: the commands `grade`, `check`, `compare` and `engine`."""
