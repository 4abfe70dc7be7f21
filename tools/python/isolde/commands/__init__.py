"""The commands of `python3 -m isolde` that run no student's code, and what all commands share."""
