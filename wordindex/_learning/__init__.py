"""Working out leave values: `self_play` plays games on every core, and `regression` fits the model to its turns."""
