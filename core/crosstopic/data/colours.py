"""A cluster's colour, the same in every chart and report."""

from crosstopic.data.clusters import OTHER

# Okabe and Ito's colours, which are made for colour-blind readers, then seven that are far from all of them.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"),
    *("#882255", "#8C5A2B", "#999933", "#AA4499", "#2F5D3A", "#B9B3F0", "#6644BB"),
)
GREY = "#9AA0A6"
LIGHT_GREY = "#D0D4D9"


def colour_of(id: int) -> str:
    return GREY if id == OTHER else COLOURS[id % len(COLOURS)]


def ordered_colours(steps: int) -> list[str]:
    """Return colours from dark to light. The darkest are left out, because they are invisible on a dark page."""
    from plotly.colors import sample_colorscale

    low, high = 0.12, 0.95
    places = [low + (high - low) * step / max(steps - 1, 1) for step in range(steps)]
    return list(sample_colorscale("Viridis", places))


def ink_on(colour: str) -> str:
    """Return black or white, whichever is easier to read on the colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else "#FFFFFF"


def translucent(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
