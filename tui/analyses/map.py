"""The documents, plotted by theme or on two components."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from salton import core
from salton.core.request import Request
from salton.core.wording import amount
from salton.tui.analyses.themes import UNASSIGNED
from salton.tui.cli.options import ComponentFlags, OptionalTopic, QueryFlags, require
from salton.tui.cli.runner import Runner
from salton.tui.output import captions
from salton.tui.output.presentation import PlotLabel, Presentation, ScatterPlot
from salton.tui.registry import command, presenter

if TYPE_CHECKING:
    from salton.core.analysis import results
    from salton.core.analysis.overview.results import ThemeMap

LEGEND = "Similar themes lie together, with typical documents at their centres."


@command("Summarise")
def map(
    run: Runner,
    options: QueryFlags,
    model: ComponentFlags,
    topic: OptionalTopic = None,
    themes: Annotated[
        bool, Option("--themes", help="Map the themes. The default, except in exports.")
    ] = False,
    x: Annotated[int | None, Option("-x", metavar="N", help="Plot this component across.")] = None,
    y: Annotated[int | None, Option("-y", metavar="N", help="Plot this component upward.")] = None,
) -> None:
    """A map of the themes, or a plot on two components.

    Examples:
      salton map sample
      salton map sample --themes --format csv
      salton map sample economy -x 2 -y 3
    """
    is_of_components = (x, y, model.weighting, model.method) != (None, None, None, "spca")
    require(not (themes and is_of_components), "--themes", "it takes no option of components.")
    # A script that reads the points must not get other coordinates without asking for them.
    if themes or (run.format == "table" and not is_of_components):
        run.print(Request.of(core.Corpus.theme_map, topic, n=model.n, k=model.k, **options))
    else:
        x, y = 1 if x is None else x, 2 if y is None else y
        run.print(Request.of(core.Corpus.map, topic, x=x, y=y, **vars(model), **options))


@presenter
def present(result: "results.Map") -> Presentation:
    axes = [
        f"{name}: {', '.join(each.label for each in axis.terms)}"
        for name, axis in zip("xy", result.axes, strict=True)
    ]
    title = f"Map of {amount(len(result.x), 'document')}"
    return Presentation(title, axes, [ScatterPlot(result.x, result.y)])


@presenter
def present_themes(result: "ThemeMap") -> Presentation:
    subject = captions.subject(result.topic, result.where)
    return Presentation(
        f"Map of the themes of {subject}",
        [amount(len(result.x), "document"), LEGEND],
        [theme_plot(result)],
        result.notes,
    )


def theme_plot(result: "ThemeMap") -> ScatterPlot:
    terms = {each.number: tuple(term.label for term in each.terms) for each in result.themes}
    labels = [
        PlotLabel(
            str(each.theme or UNASSIGNED),
            terms.get(each.theme or 0, ()),
            each.x,
            each.y,
            each.radius,
        )
        for each in result.regions
    ]
    return ScatterPlot(result.x, result.y, labels)
