import pytest
from hypothesis import given
from hypothesis import strategies as st

from jantaku import NotationError, Rules, format_tiles, parse_tiles, score
from jantaku.tiles import dora_after, parse_tile, sort_tiles
from jantaku.tiles.kinds import kinds_in
from jantaku.tiles.notation import parse_wind


@pytest.mark.parametrize(
    "typed",
    [
        "123M 19P 1S 157Z",
        " 1m 2m 3m, 1p 9p; 1s\t1z5z7z\r\n",
        "１２３ｍ１９ｐ１ｓ１５７ｚ",
        "🀇🀈🀉🀙🀡🀐🀀🀆🀄️",
        "123万19筒1索東白中",
        "一二三①⑨1東白中",
        "一二三 ①⑨ １ 東白中",
        "一二三萬一九筒一条 东风 白板 红中",
        "123m19p1東白中",
    ],
)
def test_tiles_as_people_type_them(typed):
    assert format_tiles(parse_tiles(typed)) == "123m19p1s157z"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("123", "needs a suit"),
        ("m123", "no digits"),
        ("8z", "no 8z"),
        ("0z", "no 0z"),
        ("1x", "not a suit"),
        ("1m" * 501, "at most"),
        ("123m456", "needs a suit"),
        ("123🀄", "needs a suit"),
        ("123s456白白", "since other bamboo"),
        ("一二三 456 789p", "two suits"),
        ("一二三 四五六筒", "two suits"),
        ("①②③m", "are circles"),
        ("345mr567p", "could be 5m or 5p"),
        ("五赤⑤", "could be 5m or 5p"),
        ("r4m", "only a five"),
        ("r5z", "only a five"),
        ("456mr", "only a five"),
        ("r5mr", "only a five"),
        ("赤5", "needs a suit"),
    ],
)
def test_bad_notation_is_named(typed, why):
    with pytest.raises(NotationError, match=why):
        parse_tiles(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("234567p234白白中中", "234567p234s5577z"),
        ("四赤五六 ④赤⑤⑥ 4赤56", "406m406p406s"),
        ("r5m 5pr 赤5s", "0m0p0s"),
        ("34r56m45r6p", "3406m406p"),
        ("5mr5pr5sr", "0m0p0s"),
        ("r5mr5pr5s", "0m0p0s"),
        ("345mr 567p", "340m567p"),
        ("345m r567p", "345m067p"),
        ("5r55m", "055m"),
        ("赤 5m 五(赤)⑤ 红5条", "00m5p0s"),
        ("1 2 3m 東", "123m1z"),
    ],
)
def test_japanese_style_and_red_fives(typed, meant):
    assert format_tiles(parse_tiles(typed)) == meant


@given(st.lists(st.integers(0, 36), max_size=18), st.sampled_from(["", " ", "、"]))
def test_japanese_style_reads_back(tiles, gap):
    glyphs = [*"一二三四五六七八九①②③④⑤⑥⑦⑧⑨123456789東南西北白發中", " 赤五", " 赤⑤", " 赤5"]
    assert parse_tiles(gap.join(glyphs[tile] for tile in [*tiles, 27])) == [*tiles, 27]


@given(st.lists(st.integers(0, 36), max_size=136))
def test_written_tiles_read_back(tiles):
    assert parse_tiles(format_tiles(tiles)) == tiles


@given(st.text(max_size=30) | st.text("0159mpszr赤五一⑤①白筒 (🀄", max_size=12))
def test_any_text_is_tiles_or_a_notation_error(text):
    try:
        assert all(0 <= tile < 37 for tile in parse_tiles(text))
    except NotationError as error:
        assert str(error)


def test_a_red_five_sorts_among_the_fives():
    assert format_tiles(sort_tiles(parse_tiles("1z6540p9m"))) == "9m4056p1z"


def test_winds_by_letter_name_number_or_character():
    assert {parse_wind(text) for text in ["S", " south ", "2z", "南", "Ｓ"]} == {parse_tile("2z")}


def test_with_three_players_one_and_nine_of_characters_point_to_each_other():
    assert [dora_after(tile, 3) for tile in parse_tiles("19m")] == parse_tiles("91m")


def test_the_complement_of_a_mask_lists_only_real_kinds():
    assert kinds_in(~0b110) == [0, *range(3, 34)]


@pytest.mark.parametrize("typed", ["double-riichi", " Double Riichi.", "DOUBLE_RIICHI", "ｄｏｕｂｌｅ　ｒｉｉｃｈｉ"])
def test_a_keyword_may_be_typed_in_any_case_width_or_spacing(typed):
    assert score("23m456p234789s99p", "1m", flags=[typed], rules=Rules.preset("ｔｅｎｈｏｕ")).han == 3
