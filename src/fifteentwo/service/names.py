"""Which names are accepted, and when two count as the same or look alike."""

import re
import unicodedata
from functools import cache

from precis_i18n import get_profile
from sqlalchemy import Connection

from fifteentwo.errors import BadInputError
from fifteentwo.games.log_entries import DELETED_NAME
from fifteentwo.service.text import clean_name
from fifteentwo.store import players
from fifteentwo.store.players import Account, Player

GUEST_NAME = "Guest"
GUEST_MARK = " (guest)"
MEMBER_MARK = " (player)"

_NICKNAME_PROFILE = get_profile("NicknameCaseMapped")  # RFC 8266, which unlike RFC 8265 allows spaces.
_BRAILLE_BLANK = "\u2800"
_MIXABLE_SCRIPTS = frozenset({"COMMON", "INHERITED", "HAN", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"})
_LEVELS = ("Easy", "Normal", "Hard")
_RESERVED_NAMES = (
    *("You", "Computer", "Open seat", "Empty seat", DELETED_NAME, *_LEVELS),
    *(f"Computer ({level})" for level in _LEVELS),
)


def _normalize_case(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def _remove_invisible(name: str) -> str:
    is_ignorable = _NICKNAME_PROFILE.base.ucd.default_ignorable
    visible = (char for char in name if not is_ignorable(ord(char)) and unicodedata.category(char) != "Cf")
    return " ".join("".join(visible).replace(_BRAILLE_BLANK, " ").split())


def to_username(name: str) -> str:
    """The `username` column for `name`. Stored values depend on this, so it must never change."""
    letters = (char for char in clean_name(name, "username") if unicodedata.category(char) != "Cf")
    return _normalize_case("".join(letters).replace("’", "'"))


def is_same_username(username: str, other_username: str) -> bool:
    """Whether two results of `to_username` differ only in invisible characters, such as U+FE0F."""
    return _remove_invisible(username) == _remove_invisible(other_username)


def _get_prototype(char: str) -> str:
    """The form that Unicode's confusables (UTS 39) give to every character that looks like `char`."""
    from confusable_homoglyphs.confusables import confusables_data  # Slow to load.

    # The table lists a prototype's lookalikes, and each lookalike's prototype. A lone pair is symmetric.
    lookalikes = [entry["c"] for entry in confusables_data.get(char, ())]
    if len(lookalikes) != 1:
        return char
    is_pair = len(confusables_data.get(lookalikes[0], ())) == 1
    return str(min(char, lookalikes[0]) if is_pair else lookalikes[0]).strip("\u200e")


def compute_skeleton(name: str) -> str:
    """A key that is equal for names that look alike, in any letter case."""
    skeleton = unicodedata.normalize("NFD", _normalize_case(_remove_invisible(name)))
    # Some letters look alike only as capitals, such as Н and H, and others only as small letters.
    # I stays apart from l, or Leila would look like Lelia: see `find_lookalike_accounts`.
    capitals = "".join(char if char in "IІΙ" else _get_prototype(char) for char in skeleton.upper())
    return "".join(map(_get_prototype, capitals.lower()))


def find_lookalike_accounts(connection: Connection, name: str) -> list[Account]:
    """Return the accounts that `name` could pass for, including by typing a capital I for l, or l for I."""
    spellings = dict.fromkeys((name, re.sub(r"\BI", "l", name), re.sub(r"\bl", "I", name)))
    return [
        account
        for username in map(to_username, spellings)
        for account in players.find_accounts(connection, username, compute_skeleton(username))
    ]


@cache
def _get_reserved_skeletons() -> frozenset[str]:
    return frozenset(map(compute_skeleton, _RESERVED_NAMES))


def is_reserved(name: str) -> bool:
    """Whether `name` looks like one that the game itself shows, such as "You", "Hard 2" or "Ann (guest)"."""
    unnumbered = re.sub(r" [1-4]$", "", _remove_invisible(name))
    skeleton = compute_skeleton(unnumbered)
    marks = tuple(compute_skeleton(mark) for mark in (GUEST_MARK, MEMBER_MARK))
    return not skeleton or skeleton in _get_reserved_skeletons() or skeleton.endswith(marks)


def _check_name(name: str, field: str) -> None:
    from confusable_homoglyphs.categories import alias as get_script

    visible = _remove_invisible(name)
    if not any(unicodedata.category(char)[0] in "LNPS" for char in visible):
        raise BadInputError(f"Type a {field} first.")
    try:
        _NICKNAME_PROFILE.enforce(visible)
    except UnicodeEncodeError as error:
        char = error.object[error.start]
        raise BadInputError(f"A {field} cannot contain “{char}” (U+{ord(char):04X}).") from None
    for word in re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", visible)):
        if len(scripts := sorted(set(map(get_script, word)) - _MIXABLE_SCRIPTS)) > 1:
            alphabets = " and ".join(script.title() for script in scripts)
            raise BadInputError(f"“{word}” mixes {alphabets} letters. Type it in one alphabet.")
    if is_reserved(name):
        raise BadInputError(f"“{name}” is a name that the game itself uses. Choose another.")


def clean_username(text: str) -> str:
    """`text` as a new member's name. Raises `BadInputError` if it is blank, misleading or reserved."""
    name = clean_name(text, "username")
    _check_name(name, "username")
    if compute_skeleton(name) == compute_skeleton(GUEST_NAME):
        raise BadInputError(f"“{name}” is a name that the game itself uses. Choose another.")
    return name


def clean_guest_name(text: str) -> str:
    """`text` as a guest's name, without any mark. Raises `BadInputError` as `clean_username` does."""
    name = clean_name(text.strip().removesuffix(GUEST_MARK))
    _check_name(name, "name")
    return name


def get_seat_name(connection: Connection, player: Player) -> str:
    """What to call `player` at a table, marked if it could pass for a member's name or for the game's own."""
    if not player.name:
        return GUEST_NAME
    if not player.guest:
        # Release 0.1.0 let a member choose a reserved name.
        return player.name + MEMBER_MARK if is_reserved(player.name) else player.name
    is_taken = is_reserved(player.name) or find_lookalike_accounts(connection, player.name)
    return player.name + GUEST_MARK if is_taken else player.name
