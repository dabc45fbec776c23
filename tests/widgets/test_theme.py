import pytest

from puzzlehall_widgets.look.theme import THEMES


def contrast(*colors):
    def light(color):
        parts = color.redF(), color.greenF(), color.blueF()
        r, g, b = (it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    return max(map(light, colors)) / min(map(light, colors))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast(theme):
    assert min(contrast(it, theme.paper) for it in (theme.ink, theme.muted, theme.error)) >= 7
    assert min(contrast(it, theme.paper) for it in theme.series) >= 3.75
    for ground in theme.floor, theme.water, theme.card, theme.chrome:
        assert contrast(theme.muted, ground) >= 6
        assert min(contrast(it, ground) for it in theme.series) >= 3
