"""leaves learn and leaves show."""

from typing import Annotated

import typer

from wordindex._api.answers import learn_leaves, leave_values
from wordindex._cli.inputs import open_index
from wordindex._cli.options import Db, GameName, LexiconName, new_app
from wordindex._cli.output import BOLD, CYAN, Column, Output
from wordindex._text import counted

group = new_app("Learn and show what the tiles left on a rack are worth.")


@group.command()
def learn(
    output: Output,
    game: GameName = None,
    positions: Annotated[
        int | None, typer.Option(metavar="N", help="How many to play; else 10,000. More give better values.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same values.")] = None,
    lexicon: LexiconName = None,
    db: Db = None,
) -> None:
    """Work out leave values for a lexicon and a game, and store them. It takes a minute or so, on every core."""
    with open_index(db) as index:
        done = learn_leaves(index.lexicon(lexicon), game, positions, seed)
    played = f"{counted(done['positions'], 'position')}, with the seed {done['seed']}"
    output.done(f"Learned leave values of {done['lexicon']} for {done['game']} from {played}.", done)


@group.command()
def show(
    output: Output,
    leaves: Annotated[list[str], typer.Argument(metavar="LEAVE...", help="Up to 7 tiles each; ? is a blank.")],
    game: GameName = None,
    lexicon: LexiconName = None,
    db: Db = None,
) -> None:
    """Show how many points more than an average rack each leave will bring."""
    with open_index(db) as index:
        valued = leave_values(index.lexicon(lexicon), leaves, game)
    output.show(
        valued,
        lambda each: {"leave": each[0], "value": each[1]},
        lambda each: f"{each[0]}\t{each[1]:.2f}",
        [Column("Leave", BOLD), Column("Value", CYAN, right=True)],
    )


def register(app: typer.Typer) -> None:
    app.add_typer(group, name="leaves")
