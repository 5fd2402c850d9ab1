"""BGS22, Figure 1: a 2-isogeny volcano, here beside the supersingular graph of the same prime."""

from math import cos, sin, tau
from typing import Any

import numpy
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from experiments.frame import Experiment, Record, Settings, Table
from isogeny_tools.arith import Fp2
from isogeny_tools.validation import sutherland_test, two_isogeny_neighbours

PRIME = 163
STARTS = {"ordinary": 157, "supersingular": 1728 % PRIME}

#: The neighbours of each vertex, with multiplicity.
Graph = dict[str, list[str]]
Positions = dict[str, tuple[float, float]]


def cases(settings: Settings) -> list[Record]:
    return [{"kind": kind, "p": PRIME, "j": j} for kind, j in STARTS.items()]


def measure(case: Record, settings: Settings) -> Record:
    start = Fp2(case["p"])(case["j"])
    graph: dict[Any, list[Any]] = {}
    frontier = [start]
    while frontier:
        if (j := frontier.pop()) not in graph:
            graph[j] = two_isogeny_neighbours(j)
            frontier += graph[j]
    return {
        "verdict": str(sutherland_test(start, seed=settings.seed)),
        "graph": {str(j): list(map(str, neighbours)) for j, neighbours in graph.items()},
        "in_prime_field": [str(j) for j in graph if j ** case["p"] == j],
    }


def _distances(graph: Graph, sources: list[str]) -> dict[str, int]:
    distance, queue = dict.fromkeys(sources, 0), list(sources)
    for j in queue:
        for neighbour in graph[j]:
            if neighbour not in distance:
                distance[neighbour] = distance[j] + 1
                queue.append(neighbour)
    return distance


def _heights(graph: Graph) -> dict[str, int]:
    """The distance of each vertex from the floor. Empty if there is no floor."""
    return _distances(graph, [j for j in graph if len(graph[j]) == 1])


def _volcano_layout(graph: Graph) -> Positions:
    """The crater in the middle, and each tree in its own sector."""
    height = _heights(graph)
    top = max(height.values())
    crater = [next(j for j in graph if height[j] == top)]
    while unvisited := [j for j in graph[crater[-1]] if height[j] == top and j not in crater]:
        crater.append(unvisited[0])
    positions: Positions = {}

    def place(vertices: list[str], start: float, width: float) -> None:
        for k, j in enumerate(vertices):
            share = width / len(vertices)
            angle, radius = start + (k + 0.5) * share, top - height[j] + 0.8
            positions[j] = (radius * cos(angle), radius * sin(angle))
            place([n for n in graph[j] if height[n] < height[j]], start + k * share, share)

    place(crater, 0, tau)
    return positions


def _spring_layout(graph: Graph) -> Positions:
    """Stress majorisation: distances in the plane approach distances in the graph."""
    target = numpy.array(
        [[row[k] for k in graph] for row in (_distances(graph, [j]) for j in graph)]
    )
    weight = (target > 0) / numpy.maximum(target, 1) ** 2
    points = numpy.random.default_rng(1).normal(size=(len(graph), 2))
    for _ in range(300):
        offsets = points[:, None] - points
        stretch = target / numpy.maximum(numpy.linalg.norm(offsets, axis=2), 1e-9)
        wanted = points + stretch[..., None] * offsets
        points = (weight[..., None] * wanted).sum(axis=1) / weight.sum(axis=1)[:, None]
    return {j: (x, y) for j, (x, y) in zip(graph, points, strict=True)}


def _draw(axes: Axes, record: Record) -> None:
    graph = record["graph"]
    positions = _volcano_layout(graph) if _heights(graph) else _spring_layout(graph)
    for j, neighbours in graph.items():
        for n in set(neighbours):
            (x0, y0), (x1, y1) = positions[j], positions[n]
            if n == j:
                axes.add_patch(Circle((x0, y0 + 0.15), 0.15, fill=False, color="grey"))
            else:
                axes.plot(
                    [x0, x1], [y0, y1], color="grey", linewidth=1.6 * neighbours.count(n) - 0.6
                )
    for label, inside in (("$j$ in $F_p$", True), ("$j$ outside $F_p$", False)):
        chosen = [positions[j] for j in graph if (j in record["in_prime_field"]) == inside]
        axes.scatter([x for x, _ in chosen], [y for _, y in chosen], 60, label=label, zorder=3)
    case = record["case"]
    axes.set(aspect="equal", title=f"{case['kind'].capitalize()}: from j = {case['j']}")
    axes.set_axis_off()


def figure(records: list[Record]) -> Figure:
    result = Figure(figsize=(10, 5.6), layout="constrained")
    for axes, record in zip(result.subplots(1, 2), records, strict=True):
        _draw(axes, record)
    result.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    p = records[0]["case"]["p"]
    result.suptitle(f"2-isogeny graphs over $F_{{p^2}}$, p = {p}. A thick edge is a multiple one.")
    return result


def tables(records: list[Record]) -> list[Table]:
    rows = []
    for record in records:
        graph, heights = record["graph"], list(_heights(record["graph"]).values())
        sizes = (len(graph), len(record["in_prime_field"]), heights.count(0))
        height = str(max(heights, default="-"))
        rows.append([f"j = {record['case']['j']}", *map(str, sizes), height, record["verdict"]])
    headers = ["Start", "Vertices", "In F_p", "On the floor", "Height", "Algorithm 4"]
    caption = f"Two components at p = {records[0]['case']['p']}. The paper's figure has no numbers."
    return [Table(caption, headers, rows)]


EXPERIMENT = Experiment(
    "bgs22-figure1",
    "BGS22 Figure 1: a volcano beside a supersingular graph",
    cases,
    measure,
    tables,
    figure,
)
