import pytest

from enfilade import InputError
from enfilade.core.parsing import parse_action
from enfilade.core.registry import find_ruleset

NAMES = ("Ada", "Old Tom", "O’Rourke", 'Zoë "Ace"', "A:B", "No. #1", "?")


def parse(text):
    return parse_action(text, find_ruleset("victory"), NAMES)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ADA :  Long_Burst old-tom", 'Ada: long-burst "Old Tom"'),
        ("“Old Tom”: precise o'rourke BURST = 3", '"Old Tom": precise O’Rourke burst=3'),
        ("Old Tom: move to=4, -7.5", '"Old Tom": move to=4,-7.5'),
        ('Ada: fire "zoe\u0308 \\"ace\\""', 'Ada: fire "Zoë \\"Ace\\""'),
        ('Ada: fire "Zoë "Ace""', 'Ada: fire "Zoë \\"Ace\\""'),
        ('"Zoë "Ace"": fire Ada', '"Zoë \\"Ace\\"": fire Ada'),
        ('Zoë "Ace": fire Ada', '"Zoë \\"Ace\\"": fire Ada'),
        ("Ada: fire Old Tom", 'Ada: fire "Old Tom"'),
        ("Ada: long burst Old Tom", 'Ada: long-burst "Old Tom"'),
        (
            'Ada: fire "A:B" mod=−2 why="rain, 2, 3: cold"',
            'Ada: fire "A:B" mod=-2 why="rain, 2, 3: cold"',
        ),
        ("Ada: full-reload head-down=NO", "Ada: full-reload head_down=false"),
    ],
)
def test_any_spelling_gives_the_same_action(typed, meant):
    assert str(parse(typed)) == meant
    assert parse(meant) == parse(typed)


@pytest.mark.parametrize("name", NAMES)
def test_every_name_reads_back(name):
    action = type(parse("Ada: fire Ada"))(name, name)
    assert parse(str(action)) == action


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Ada: presise Ada", 'did you mean "precise"'),
        ("Adda: fire Ada", 'did you mean "Ada"'),
        ("Ada: fire Ada brust=2", 'did you mean "burst"'),
        ("Ada: fire Ada burst=many", 'expected a whole number, found "many"'),
        ("Ada: fire Ada burst=2 burst=3", "given twice"),
        ("Ada: fire", '"target" is missing'),
        ("Ada: pass Ada", 'unexpected "Ada"'),
        ("Ada: move to=4", "two numbers"),
        ('Ada: fire "Old', "quote is not closed"),
        ("fire Ada", "has no actor"),
        ("Ada:", "has no verb"),
    ],
)
def test_a_mistake_is_named(typed, message):
    with pytest.raises(InputError, match=message):
        parse(typed)
