"""From a sample of a list to its plan. `planner` is the way in, and `thresholds` has the numbers that it goes by."""
