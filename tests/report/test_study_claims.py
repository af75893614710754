import pytest
from invented_studies import invented_study, steady

from fcareport.methods.study_summary import summarise
from fcareport.project.study_files import decode_study
from fcareport.report.notes.study_claims import check_study_claim
from fcareport.support.messages import InputError

RESULTS = {
    "best of all": steady(8, 0.1) | {"c0": [0.204]},
    "old": steady(8, 0.3),
    "fragile": steady(8, 0.4) | {"c1": ["timeout"]},
}
STUDY = summarise(decode_study(invented_study(RESULTS, hidden=[0.05, 0.3]).encode()))


def claim(text, address):
    return check_study_claim(STUDY, *address.split(":"), text)


@pytest.mark.parametrize(
    ("address", "shown", "true", "false"),
    [
        ("mean: error of best of all", "11.3%", ["11%", "0.113", "below 12%"], ["12%", "11.4%", "11.3", "over 12%"]),
        ("mean: error of best of all on c0", "20.4%", ["20%"], ["11.3%"]),
        ("mean: similarity of old at 5%", "70.0%", ["0.7"], ["30%"]),
        ("mean: error of old at 0.3", "30.0%", ["30%"], ["70%"]),
        ("mean: time of old", "500 ms", ["0.5 s", "under 1 second"], ["0.5 ms", "500 s", "0.5", "500"]),
        ("rank: error of old", "2.00", ["2"], ["1"]),
        ("ratio: error of old against best of all", "2.65", ["2.7 times", "more than 2 times"], ["2.5 times"]),
        ("p: error of old against best of all", "0.024", ["p < 0.05", "p = 0.024", "0.023"], ["p < 0.01", "0.008"]),
        ("count: runs", "48", ["forty-eight"], ["24"]),
        ("count: failures", "2", ["two"], ["no"]),
    ],
)
def test_a_number_is_filled_in_or_checked(address, shown, true, false):
    assert {claim(text, address).text for text in ["", shown, *true]} == {shown}
    for text in false:
        with pytest.raises(InputError):
            claim(text, address)


def test_better_needs_a_test_in_that_direction():
    assert claim("wins", "better: error of best of all against old").link == "index.html#tests"
    assert claim("wins", "better: similarity of best of all against old").link == "similarity.html#tests"
    for address in ("better: error of old against best of all", "better: time of old against fragile"):
        with pytest.raises(InputError, match="do not put"):
            claim("wins", address)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("mean: error of fragile", "failed runs"),
        ("mean: error of olt", 'Did you mean "old"'),
        ("mean: size of old", "measures are error, similarity, time"),
        ("objects: a", "no claims of the kind"),
        ("count: concepts", "no count"),
    ],
)
def test_what_a_study_lacks_is_an_error(address, message):
    with pytest.raises(InputError, match=message):
        claim("", address)
