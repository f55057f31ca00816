"""The documents, plotted on two components."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.wording import amount
from salton.tui.cli.options import ComponentFlags, OptionalTopic, QueryFlags
from salton.tui.cli.runner import Runner
from salton.tui.output.presentation import Presentation, ScatterPlot
from salton.tui.registry import command, presenter
from salton.tui.request import Request

if TYPE_CHECKING:
    from salton.core.analysis import results


@command("Summarise")
def map(
    run: Runner,
    options: QueryFlags,
    model: ComponentFlags,
    topic: OptionalTopic = None,
    x: Annotated[int, Option("-x", metavar="N", help="The component across.")] = 1,
    y: Annotated[int, Option("-y", metavar="N", help="The component up.")] = 2,
) -> None:
    """Each document's place on two components.

    Examples:
      salton map sample
      salton map sample economy -x 2 -y 3 --format csv
    """
    run.print(Request.of(core.Corpus.map, topic, x=x, y=y, **vars(model), **options))


@presenter
def present(result: "results.Map") -> Presentation:
    axes = [
        f"{name}: {', '.join(each.label for each in axis.terms)}"
        for name, axis in zip("xy", result.axes, strict=True)
    ]
    title = f"Map of {amount(len(result.x), 'document')}"
    return Presentation(title, axes, [ScatterPlot(result.x, result.y)])
