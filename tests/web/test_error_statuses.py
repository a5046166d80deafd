from fifteentwo.store.errors import DamagedGameError
from fifteentwo.web.errors import EXPECTED_ERRORS, describe_error


def test_describe_damaged_game_returns_500_with_its_message():
    error = DamagedGameError("0123abcd")
    assert describe_error(error) == (500, str(error), {})
    assert isinstance(error, EXPECTED_ERRORS)
