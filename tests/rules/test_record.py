import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from fifteentwo.rules import DECK, Options, Record, RecordError, RecordJson, Resign, read_record, write_record
from tests.rules.factories import (
    DETERMINISTIC_SETTINGS,
    PLAYER_NAMES,
    SAMPLE_HAND,
    VARIANTS,
    build_sample_record,
    build_verifiable_record,
    create_pack,
    format_variant_id,
    iter_game_states,
    replay_record,
)


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_record_round_trips_at_any_state(options):
    for seed in range(4):
        *unfinished, last = iter_game_states(seed, options)
        sampled_states = [*unfinished[:12], *random.Random(seed).sample(unfinished, 6)]
        for game in [last, *sampled_states, *(game.apply(Resign(1)) for game in sampled_states)]:
            for pack in (create_pack(seed), None):
                record_json = write_record(Record(game, PLAYER_NAMES[: options.seats], pack))
                record = read_record(json.dumps(record_json))
                assert (record.game.hands, record.game.scores, record.pack) == (game.hands, game.scores, pack)
                assert record.game.outcome == game.outcome
                assert write_record(record) == record_json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_read_record_encodings(encoding):
    text = json.dumps(build_sample_record(players=["Zoë", " Bo "]), ensure_ascii=False, indent=1).replace(
        "\n", "\r\n"
    )
    record = read_record(text.encode(encoding))
    assert (record.players, record.game.scores) == (["Zoë", "Bo"], (7, 4))


def test_read_record_lenient_forms():
    typed = {"starter": " 10♣\ufe0f", "discards": ["qd,kd", "6♥ 3♣"], "note": "a close one"}
    assert replay_record(
        build_sample_record(typed, format=1.0, target=121.0, started="Monday")
    ) == replay_record(build_sample_record())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([], "A record must be an object"),
        ({}, '"format" is missing'),
        (build_sample_record(format=2), "has format 2"),
        (build_sample_record(dealer=True), '"dealer" must be a whole number'),
        (build_sample_record(dealer=0.5), '"dealer" must be a whole number'),
        (build_sample_record(dealer=None), '"dealer" is missing'),
        (build_sample_record(players=["Ann"]), "two, three or four players"),
        (build_sample_record(muggins="no"), '"muggins" must be true or false'),
        (build_sample_record(Target=61), 'must be written exactly "target"'),
        (build_sample_record(mugins=True), 'must be written exactly "muggins"'),
        (build_sample_record({"plays": "2C"}), 'Hand 1: "plays" must be written exactly "play"'),
        (
            build_sample_record({"dealt": ["2C 4D 4H 5S KD QD", "KH 9H 8C QS 3C 2C"]}),
            "Hand 1: 2♣ is given twice",
        ),
        (build_sample_record({"dealt": ["2C 4D 4H 5S KD QD", "KH"]}), "is dealt 6 cards"),
        (build_sample_record({"crib_card": "AS"}), "with three players"),
        (build_sample_record({"discards": ["KD KH", "3C 6H"]}), "Ann’s discard: K♥ is not in their hand"),
        (build_sample_record({"discards": ["KD QD"]}), "an entry for each player"),
        (build_sample_record({"discards": ["KD QD", None]}), "a discard is missing"),
        (build_sample_record({"starter": "KD"}), "K♦ is given twice"),
        (build_sample_record({"starter": None}), "the starter is missing"),
        (build_sample_record({"play": "KH"}), "Ann is to play, but K♥ is not in their hand"),
        (build_sample_record({"play": "5S KH 4D QS 4H"}), "Ann is to play, but 4♥ would make 33"),
        (build_sample_record({"claims": [6]}), '"muggins" is not true'),
        (build_sample_record({"claims": [6, 3, 0, 0]}, muggins=True), "the hand is over"),
        (
            build_sample_record(hands=[{**SAMPLE_HAND, "play": "2C"}, SAMPLE_HAND]),
            "Hand 2: .* a card of the play is missing",
        ),
        (
            build_sample_record(hands=[SAMPLE_HAND, SAMPLE_HAND], start=[114, 0]),
            "Hand 2: The deal comes after the game was won",
        ),
        (build_sample_record(resigned=2), "no seat 2"),
    ],
)
def test_read_record_invalid_fields_name_cause(fields, cause):
    with pytest.raises(RecordError, match=cause):
        replay_record(fields)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"{", "not JSON"),
        (b'{"players": ["Zo\xeb"]}', "not JSON"),
        (b"1" * 5000, "not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"0" * 300_000, "at most 256 KB"),
        (b'{"dealer": 0, "dealer": 1}', '^"dealer" is given twice'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_read_record_invalid_data_names_cause(data, cause):
    with pytest.raises(RecordError, match=cause):
        read_record(data)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_read_record_detects_any_changed_card(seats):
    record = build_verifiable_record(3, Options(seats, 61))
    for hand_index, hand in enumerate(record["hands"]):
        text = json.dumps(hand)
        unused_card = next(card for card in DECK if card not in text)
        for card in (card for card in DECK if card in text):
            changed = copy.deepcopy(record)
            changed["hands"][hand_index] = json.loads(text.replace(card, unused_card))
            with pytest.raises(
                RecordError, match=f"Hand {hand_index + 1}: .* not the one that the secret gives"
            ):
                replay_record(changed)


@pytest.mark.parametrize(
    ("mutate", "cause"),
    [
        (lambda record: record["deals"].update(secret="00" * 32), "does not match the fingerprint"),
        (lambda record: record["deals"].update(secret="xyz"), "hexadecimal"),
        (lambda record: record["deals"].update(salts=["other", ""]), "the secret"),
        (lambda record: record["deals"].update(salts=[]), "an entry for each player"),
        (lambda record: record["deals"]["draws"].append([]), "does not fit the cut for deal"),
        (lambda record: record.update(dealer=1 - record["dealer"]), "The dealer is not the one"),
        (lambda record: record["hands"].pop(0), "Hand 1: The deal is not the one"),
    ],
)
def test_read_record_rejects_secret_mismatch(mutate, cause):
    record = build_verifiable_record(1)
    mutate(record)
    with pytest.raises(RecordError, match=cause):
        replay_record(record)


def iter_json_slots(value):
    """Yield every (container, key) in the JSON `value`, recursively."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from iter_json_slots(value[key])


SHORT_RECORDS = [
    build_verifiable_record(5, Options(seats, 61, True, (45,) * (3 if seats == 3 else 2)))
    for seats in (2, 3, 4)
]
ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 60)
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.lists(st.sampled_from(DECK), max_size=7).map(" ".join),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@settings(DETERMINISTIC_SETTINGS, max_examples=600)
@given(st.sampled_from(SHORT_RECORDS), st.booleans(), ANY_JSON, st.data())
def test_read_record_fuzzed_value_round_trips_or_raises(original, has_deals, value, data):
    fields = copy.deepcopy({**original, "deals": original["deals"] if has_deals else None})
    container, key = data.draw(st.sampled_from(list(iter_json_slots(fields))))
    container[key] = value
    try:
        record = read_record(json.dumps(fields))
    except RecordError:
        return
    assert read_record(json.dumps(write_record(record))).game.hands == record.game.hands


def test_read_record_typed_separators():
    typed = {
        "dealt": ["2C-4D-4H-5S-KD-QD", "[KH/9H/8C/QS/3C/6H]"],
        "discards": ["king of diamonds + queen of diamonds", "♣3 | ♥6"],
        "starter": "(10c)",
        "play": "2C KH (12) 4D 9H 4H (29) go 8C 5S QS last",
    }
    assert replay_record(build_sample_record(typed)) == replay_record(build_sample_record())


def test_read_record_requires_suits():
    with pytest.raises(RecordError, match=r"Hand 1: '10' .* needs its suit"):
        replay_record(build_sample_record({"starter": "10"}))


@pytest.mark.parametrize("options", VARIANTS, ids=format_variant_id)
def test_write_record_matches_record_json(options):
    adapter = TypeAdapter(RecordJson)
    *unfinished, last = iter_game_states(0, options)
    for game in (last, *(game.apply(Resign(0)) for game in unfinished[:12])):
        record_json = write_record(Record(game, PLAYER_NAMES[: options.seats], create_pack(0)))
        validated = adapter.validate_python(record_json, strict=True, extra="forbid")
        assert json.dumps(validated) == json.dumps(record_json)


def test_record_json_schema_has_required_keys_and_descriptions():
    schema = TypeAdapter(RecordJson).json_schema()
    hand_schema = schema["$defs"]["HandJson"]
    assert hand_schema["required"] == ["dealt", "discards"]
    assert "by seat" in hand_schema["properties"]["dealt"]["description"]
    assert "by side" in schema["properties"]["start"]["description"]
