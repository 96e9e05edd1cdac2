import pytest

from bot.dice.refusal import Refusal
from bot.referee.pipeline import parse


@pytest.mark.parametrize(
    ("text", "verb", "rest"),
    [
        ("```\nroll 2d6\n```", "roll", "2d6"),
        ("```text\nroll 2d6```", "roll", "2d6"),
        ("```roll\n2d6```", "roll", "2d6"),
        ("**Roll:** 2d6", "roll", "2d6"),
    ],
)
def test_markup_around_a_command_is_passed_over(text, verb, rest):
    sentence = parse.read(text)
    assert (sentence.verb, sentence.rest) == (verb, rest)


@pytest.mark.parametrize("fence", ["```\n", "```_\n", "```1\n", "````\n"])
def test_a_message_of_nothing_but_fences_has_no_verb(fence):
    assert parse.read(fence * 1_000 + "1").verb == ""


@pytest.mark.parametrize("digits", ["9" * 5_986, "9\u200b" * 1_001, "²" * 4_400], ids=len)
def test_a_number_too_long_to_read_is_refused(digits):
    with pytest.raises(Refusal, match="number_too_long"):
        parse.check_size(f"map {digits}")


def test_a_command_is_measured_with_its_ligatures_spelt_out():
    parse.check_size("한" * parse.LONGEST_COMMAND)
    with pytest.raises(Refusal, match="too_long"):
        parse.check_size("\ufdfa" * 2_000)
