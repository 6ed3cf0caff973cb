from dataclasses import replace

import pytest

from tests.drawn_tray import examples, profile
from vision.calibration.profile import Profile
from vision.calibration.review import Problem, review


def test_a_good_profile_has_no_findings():
    assert review(profile()) == []


@pytest.mark.parametrize(
    ("shown", "called"),
    [
        (("blue", "3"), ("blue", "5")),
        (("orange", "vp-2"), ("orange", "vp-3")),
        (("orange", "blank"), ("orange", "charge")),
        (("orange", "blank"), ("orange", "new-face")),
        (("bonus", "4"), ("blue", "4")),
    ],
)
def test_a_mislabelled_example_is_found(shown, called):
    wrong = replace(examples([shown], seed=2)[0], kind=called[0], face=called[1])
    (finding,) = (each for each in review(profile().adding(wrong)) if each.problem is Problem.MISLABELLED)
    assert (finding.example_id, finding.other_kind, finding.other_face) == (wrong.id, *shown)


def test_one_symbol_under_two_names_is_confused():
    first, second = examples([("orange", "vp-2")] * 2, seed=2)
    findings = review(Profile((first, replace(second, face="vp-3"))))
    assert [(each.problem, each.face, each.other_face) for each in findings] == [
        (Problem.CONFUSED, "vp-2", "vp-3"),
        (Problem.FEW_EXAMPLES, "vp-2", ""),
        (Problem.FEW_EXAMPLES, "vp-3", ""),
        (Problem.NO_EMPTY_TRAY, "", ""),
    ]


def test_one_plastic_under_two_names_is_reported():
    twins = [replace(each, kind="red") for each in examples([("orange", "blank")] * 2, seed=2)]
    (finding,) = review(profile().adding(*twins))
    assert (finding.problem, {finding.kind, finding.other_kind}) == (Problem.KINDS_ALIKE, {"orange", "red"})
