import pytest
from hypothesis import given
from hypothesis import strategies as st

from fifteentwo.errors import BadInputError
from fifteentwo.service.names import clean_guest_name, clean_username, compute_skeleton
from tests.support.client import PIN, generate_username


@pytest.mark.parametrize("clean", [clean_username, clean_guest_name])
@pytest.mark.parametrize(
    ("name", "expected_message"),
    [
        ("\u0410nn", "mixes Cyrillic and Latin"),
        ("\u3164", "first"),
        ("\u2800\u2800", "first"),
        ("\ufe0f", "first"),
        ("\u0301", "first"),
        ("Ann\ue000", "U\\+E000"),
        ("You", "itself uses"),
        ("y0u\u3164", "itself uses"),
        ("HARD", "itself uses"),
        ("Easy 2", "itself uses"),
        ("Computer (Hard)", "itself uses"),
        ("deleted  player", "itself uses"),
        ("Ann (player)", "itself uses"),
    ],
)
def test_clean_name_rejects_misleading_name(clean, name, expected_message):
    with pytest.raises(BadInputError, match=expected_message):
        clean(name)


@pytest.mark.parametrize(
    "name",
    [
        "Jo❤️",
        "👨‍👩‍👧",
        "Анна",
        "Анна Smith",
        "山田たろう",
        "Ann李",
        "김민수",
        "مریم",
        "प्रिया",
        "O’Neil",
        "Hardy",
        "Zoë",
    ],
)
def test_clean_username_accepts_real_name(name):
    assert clean_username(name) == name


@pytest.mark.parametrize(("name", "lookalike"), [("BOB", "ВОВ"), ("Amy", "Arny"), ("Jo❤️", "JO❤")])
def test_compute_skeleton_matches_lookalikes(name, lookalike):
    assert compute_skeleton(name) == compute_skeleton(lookalike) != compute_skeleton("Ann")


@given(st.text(max_size=30))
def test_clean_username_is_idempotent_or_rejects_any_text(text):
    try:
        name = clean_username(text)
    except BadInputError:
        return
    assert compute_skeleton(name)
    assert clean_username(name) == name


@pytest.mark.parametrize(("stored_suffix", "input_suffix"), [("❤️", "❤"), ("❤", "❤️")])
def test_sign_in_ignores_an_emoji_selector(make_proxied_client, stored_suffix, input_suffix):
    prefix = generate_username()
    make_proxied_client().sign_up(prefix + stored_suffix)
    assert make_proxied_client().sign_in(prefix + input_suffix) == {"username": prefix + stored_suffix}
    assert (
        "is taken"
        in make_proxied_client().request_json(
            "POST", "/api/players", {"username": prefix + input_suffix, "secret": PIN}, 409
        )["detail"]
    )


def test_lookalike_username_can_neither_sign_up_nor_sign_in(make_proxied_client):
    prefix = generate_username()
    make_proxied_client().sign_up(f"{prefix} BOB")
    body = {"username": f"{prefix} ВОВ", "secret": PIN}
    assert "looks too like" in make_proxied_client().request_json("POST", "/api/players", body, 409)["detail"]
    make_proxied_client().request_json("POST", "/api/session", body, 401)


@pytest.mark.parametrize(
    ("existing_name", "name", "status"),
    [("Bill", "BiII", 409), ("Ian", "lan", 409), ("Leila", "Lelia", 201), ("Ian", "Lan", 201)],
)
def test_sign_up_treats_i_and_l_as_equal_only_if_confusable(make_proxied_client, existing_name, name, status):
    prefix = generate_username()
    make_proxied_client().sign_up(f"{prefix} {existing_name}")
    assert (
        make_proxied_client()
        .post("/api/players", json={"username": f"{prefix} {name}", "secret": PIN})
        .status_code
        == status
    )


@pytest.mark.parametrize("name", ["\u0410nn", "\u3164", "You", "Hard"])
def test_sign_up_and_join_reject_misleading_name(make_proxied_client, name):
    invite_code = make_proxied_client().sign_up().start_game("friend")["invite"]
    assert (
        make_proxied_client().post("/api/players", json={"username": name, "secret": PIN}).status_code == 422
    )
    assert make_proxied_client().post(f"/api/invites/{invite_code}", json={"name": name}).status_code == 422


def test_guest_with_members_name_is_marked_until_sign_in(make_proxied_client):
    ann, member, guest = (
        make_proxied_client().sign_up(),
        make_proxied_client().sign_up(),
        make_proxied_client(),
    )
    view = guest.join_game(ann.start_game("friend"), member.name.upper())
    assert ann.get_view(view)["seats"][1]["name"] == f"{member.name.upper()} (guest)"
    guest.sign_in(member.name, adopt_guest_games=True)
    guest.post_action(view, "resign"), guest.post_action(view, "rematch")
    assert ann.post_action(view, "rematch")["seats"][1]["name"] == member.name
