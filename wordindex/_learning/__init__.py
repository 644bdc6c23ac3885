"""Working out leave values: `workers` runs `self_play` on every core, and `regression` fits the model to its turns."""
