from itertools import pairwise

import pytest

from web.games.space_base.chart import line_chart


def test_a_line_runs_from_the_origin_to_its_score():
    chart = line_chart([(0, 20, 40)])
    heights = dict(chart.rows)
    middle = (chart.left + chart.right) / 2
    points = [tuple(map(float, point.split(","))) for point in chart.lines[0].points.split()]
    assert points == [(chart.left, heights[0]), (middle, heights[20]), (chart.right, heights[40])]


@pytest.mark.parametrize("score", [0, 17, 40, 135])
def test_seven_equal_scores_get_separate_labels_inside_the_chart(score):
    chart = line_chart([(0, score)] * 7)
    labels = sorted(line.label_y for line in chart.lines)
    assert all(below - above >= 16 for above, below in pairwise(labels))
    assert chart.rows[-1][1] <= labels[0] < labels[-1] <= chart.rows[0][1]
