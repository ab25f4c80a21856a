from benchmark import experiment

from tests.support.reading import prose


def test_every_method_paints_the_same_page_and_filtering_saves_display_calls(write):
    path = str(write(prose(40)))
    neither, filtered, both = (experiment.run(m, path) for m in ("neither", "filter", "both"))
    assert neither["checksum"] == filtered["checksum"] == both["checksum"]
    assert neither["calls"] > 5 * filtered["calls"] == 5 * both["calls"]
