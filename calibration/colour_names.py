"""Everyday names for the colours of two kinds of counter."""

from colorsys import rgb_to_hsv

from calibration.sets import RGB

N_ = str  # marks a word for the catalogues; the screens translate it

HUES = (  # the degree at which each ends
    (14, N_("red")),
    (42, N_("orange")),
    (75, N_("yellow")),
    (170, N_("green")),
    (255, N_("blue")),
    (315, N_("purple")),
    (338, N_("pink")),
    (361, N_("red")),
)


def colour_name(rgb: RGB) -> str:
    hue, saturation, brightness = rgb_to_hsv(*(channel / 255 for channel in rgb))
    if saturation * brightness < 0.09 or saturation < 0.16:
        if brightness < 0.42:
            return N_("black")
        return N_("grey") if brightness < 0.72 else N_("white")
    name = next(name for end, name in HUES if hue * 360 < end)
    if name in ("orange", "yellow") and brightness < 0.55:
        return N_("brown")
    if name in ("orange", "yellow") and saturation < (0.55 if hue * 360 < 50 else 0.35):
        return N_("beige")
    if name == "pink" and brightness < 0.7:
        return N_("red") if saturation > 0.6 else N_("purple")
    if name == "red" and saturation < 0.5:
        return N_("brown") if brightness < 0.65 else N_("pink")
    return name


def colour_names(darker: RGB, lighter: RGB) -> tuple[str, str]:
    """Two different names."""
    names = colour_name(darker), colour_name(lighter)
    return (N_("dark"), N_("light")) if names[0] == names[1] else names
