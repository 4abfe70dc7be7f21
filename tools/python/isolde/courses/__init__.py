"""The courses' referees and printouts: their coordinates, their interfaces, and Isolde as their player."""
