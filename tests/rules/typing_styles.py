"""Renders cards in random styles of typed input."""

from fifteentwo.rules.cards import RANK_NAMES, RANKS, SUIT_NAMES

SUIT_SPELLINGS = {"C": "Cc♣♧", "D": "Dd♦♢", "H": "Hh♥♡❤", "S": "Ss♠♤"}
SEPARATORS = [" ", ",", ", ", "-", " - ", "–", "/", "; ", " & ", " and ", "\t", "\r\n", "\u00a0", "、", " | "]
WRAPPERS = ["{}", "{}", "[{}]", '"{}"', "“{}”", "({})", "{}.", "-{}", "**{}**", "my hand: {}"]
STARTER_TEMPLATES = [
    "{hand} {starter}",
    "{hand} cut {starter}",
    "{hand}, Starter: {starter}",
    "{hand} with the {starter}",
    "{hand} + {starter}",
    "{hand}|{starter}",
    "{hand} ({starter})",
    "{hand}, {starter} cut",
    "cut {starter}, {hand}",
    "The starter was {starter} and I held {hand}",
    "{starter} starter; {hand}",
    "[{starter}] {hand}",
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def render_card(rng, code, style):
    rank, suit = code[0], code[1:]
    if style == "words":
        name = RANK_NAMES[RANKS.index(rank)]
        return rng.choice([str.lower, str.title])(f"{name} of {SUIT_NAMES[suit]}" if suit else name)
    rank = rng.choice([rank, rank.lower(), rank.replace("T", "10")] if rank != "A" else "A")
    if suit and not (suit := rng.choice(SUIT_SPELLINGS[suit])).isascii():
        suit += rng.choice(["", "\ufe0e", "\ufe0f"])
    return suit + rank if style == "suit first" else rank + suit


def render_cards(rng, codes):
    """Return `codes`, which are ranks with or without suits, in one random style."""
    style = rng.choice(["codes", "codes", "run together", "suit first", "words"])
    separator = "" if style == "run together" else rng.choice(SEPARATORS)
    text = rng.choice(WRAPPERS).format(separator.join(render_card(rng, code, style) for code in codes))
    return text.translate(FULL_WIDTH) if rng.random() < 0.1 else text


def render_show(rng, codes):
    """Return four cards and the starter, which is the last of `codes`, in one random style."""
    starter = render_card(rng, codes[-1], rng.choice(["codes", "suit first", "words"]))
    return rng.choice(STARTER_TEMPLATES).format(hand=render_cards(rng, codes[:-1]), starter=starter)


def drop_suits(rng, cards):
    """Return the codes of `cards` with none, some or all of their suits."""
    probability = rng.choice([0, 0.5, 1])
    return [card[0] if rng.random() < probability else str(card) for card in cards]
