"""Speech and sounds under the restriction of iOS: each must first start in the handler of a user gesture."""

import pytest
from playwright.sync_api import expect

from tests.browser.game import positions
from tests.browser.game.game_setup import seed_game
from tests.browser.game_page import set_preferences

IOS_AUDIO = """{
    const isGesture = () => window.event?.isTrusted && /^(click|touchend|keydown|change)$/.test(event.type);
    Object.assign(window, { spokenTexts: [], toneCount: 0 });
    let [isSpeechAllowed, isAudioAllowed] = [false, false];
    speechSynthesis.speak = ({ text }) => {
        isSpeechAllowed ||= isGesture();
        if (isSpeechAllowed && text) spokenTexts.push(text);
    };
    AudioContext.prototype.resume = async () => { isAudioAllowed ||= isGesture(); };
    OscillatorNode.prototype.start = () => { toneCount += Number(isAudioAllowed); };
    OscillatorNode.prototype.stop = () => {};
}"""


@pytest.mark.parametrize("gesture", ["switch", "tap"])
def test_audio_starts_after_first_gesture(new_page, server, gesture):
    ann, bo = new_page(touch=True), new_page()
    ann.add_init_script(IOS_AUDIO)
    set_preferences(ann, speech=gesture == "tap", sounds=gesture == "tap")
    seed_game(server, [ann, bo], positions.CUT)
    if gesture == "tap":
        ann.locator("#board").tap()
    else:
        ann.get_by_role("button", name="Menu").tap()
        for name in ("Sounds", "Speak the count"):
            ann.get_by_role("switch", name=name).tap()

    bo.keyboard.type("4\n")

    expect(ann.locator("#count")).to_have_text("4")
    assert ann.evaluate("spokenTexts") == ["four"]
    assert ann.evaluate("toneCount") > 0
