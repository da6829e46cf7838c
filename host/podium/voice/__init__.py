"""Speech: the order in which lines are spoken, and the host's own voice for when no screen has one."""
