"""Test positions, each as the first hand of a record. Seat 0 is the player's."""

from tests.browser.game.game_setup import LONG_NAME

DEALT = {"dealt": ["2S 3C 6D 7H 7S 8C", "4C 5H 9D TD QS KH"]}
DISCARDED = DEALT | {"discards": ["2S 3C", "9D KH"]}
CUT = DISCARDED | {"starter": "TC"}
RUN = CUT | {"play": "4C 6D 5H"}
PLAYED_OUT = CUT | {"play": "4C 6D 5H 7H 8C TD 7S QS"}

# The player holds a king that would pass 31.
PAST_31 = {
    "dealt": ["AS 2D 4H 9C KD KS", "3C 5D 6S 8H TH QC"],
    "discards": ["AS 2D", "3C 5D"],
    "starter": "7D",
    "play": "TH KS 6S",
}
EIGHT_IN_THE_PILE = {
    "dealt": ["AS 2D 3H 4C KD KS", "AC 2S 3D 4H TH QC"],
    "discards": ["KD KS", "TH QC"],
    "starter": "7D",
    "play": "AC AS 2S 2D 3D 3H 4H 4C",
}
TWENTY_NINE = {
    "dealt": ["5C 5D 5H JS 2C 9C", "AD 3H 6S 8D 4C KC"],
    "discards": ["2C 9C", "4C KC"],
    "starter": "5S",
    "play": "5C AD 5D 3H 5H 6S JS 8D",
}
THREE_PLAYERS = {"players": ("Ann", LONG_NAME, "Hard"), "dealer": 1}
THREE_DEALT = {"dealt": ["4D 5S JH QH KC", "2C 6H 7S 9D KD", "3S 8C 8D TS QD"], "crib_card": "AH"}
THREE_PLAYING = THREE_DEALT | {"discards": ["KC", "KD", "QD"], "starter": "2H", "play": "TS JH 9D 2C 8C"}
FOUR_PLAYERS = {"players": ("Ann", "Hard", LONG_NAME, "Easy"), "dealer": 2}
THIRTEEN_IN_THE_PILE = {
    "dealt": ["AC 2C 3C KC 9C", "AD 2D 3D KD 9D", "AH 2H 3H KH 9H", "AS 2S 3S 4S 9S"],
    "discards": ["9C", "9D", "9H", "9S"],
    "starter": "QD",
    "play": "AS AC AD AH 2S 2C 2D 2H 3S 3C 3D 3H 4S",
}
