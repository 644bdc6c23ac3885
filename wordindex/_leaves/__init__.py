"""Leave values: the model, those that ship in data/, and those that a database holds. `_learning` works them out."""
