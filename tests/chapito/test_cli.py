"""`podium cards`, as typed."""

import json

import pytest
from pypdf import PdfReader

from podium.cli import main
from podium.family.settings import Settings

DECK = "id,kind,first,second,third,podium,floor\n9,pair,lion,bear,,,\n4,floor,bear,,,,2\n1,floor,lion,,,,1\n"


@pytest.fixture
def cards(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text(DECK)

    def run(line):
        with pytest.raises(SystemExit) as end:
            main(["cards", *line.split()])
        return end.value.code, *capsys.readouterr()

    return run


def test_list_prints_one_json_array(cards):
    code, out, _ = cards("list --deck mine.csv --json")
    floor_card = {"id": "4", "kind": "floor", "characters": ["bear"], "podium": None, "floor": 2}
    assert (code, json.loads(out)[1]) == (0, floor_card)


@pytest.mark.parametrize("game", ["chapito", "body-party"])
def test_list_has_48_cards_for_each_game(cards, game):
    assert len(json.loads(cards(f"list --game {game} --json")[1])) == 48
    assert len(cards(f"list --game {game}")[1].splitlines()) == 48


def test_check_prints_the_ids_that_hold_in_deck_order(cards):
    assert json.loads(cards("check --table blue=lion,bear --deck mine.csv --json")[1]) == ["9", "1"]
    assert json.loads(cards("check --table= --json")[1]) == []


def test_check_says_why_a_card_fails(cards):
    out = cards("check --table blue=lion,bear --deck mine.csv")[1]
    assert "bear needs someone on top" in out
    assert out.endswith("Cards that hold: 9, 1\n")


def test_print_writes_the_paper_and_language_asked_for(cards):
    assert cards("print out.pdf --deck mine.csv --lang fr --paper letter")[0] == 0
    page = PdfReader("out.pdf").pages[0]
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (612, 792)
    assert "Ours" in page.extract_text()


def test_the_familys_names_are_read_and_printed(cards, tmp_path):
    Settings(tmp_path).update(names={"bear": "Baloo"})
    (tmp_path / "mine.csv").write_text(DECK.replace("bear", "baloo"))
    assert cards("print out.pdf --deck mine.csv --data-dir .")[0] == 0
    assert "Baloo" in PdfReader("out.pdf").pages[0].extract_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check --table red=lino --json", "unknown character 'lino'; did you mean 'lion'?"),
        ("check --table red=lion;blue=lion", "stands twice"),
        ("list --deck none.csv --json", "none.csv: cannot be read"),
        ("list --game chess", "'chess'"),
        ("list --data-dir nowhere", "nowhere"),
        ("print out.pdf --game body-party --deck mine.csv", "mine.csv, line 2"),
        ("print out.pdf --lang de", "'de'"),
        ("print mine.csv", "left alone"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(cards, tmp_path, line, message):
    code, out, err = cards(line)
    assert (code in (1, 2), out, message in err) == (True, "", True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine.csv", DECK)]


@pytest.mark.parametrize("table", ["blue=bear", '{"red":[],"yellow":[],"Blue":["bear"]}'])
def test_solve_prints_the_table_after_each_move(cards, table):
    code, out, _ = cards(f"solve --table {table} --cards 9,4 --deck mine.csv --json")
    tables = json.loads(out)
    assert (code, len(tables), list(tables[0])) == (0, 3, ["red", "yellow", "blue"])
    assert [stack[:2] for stack in tables[-1].values() if len(stack) == 3] == [["lion", "bear"]]
    assert cards(f"solve --table {table} --cards 9,4 --deck mine.csv")[1].endswith("card 9 and card 4: 3\n")


def test_solve_has_nothing_to_do_for_cards_that_hold(cards):
    assert cards("solve --table blue=lion,bear --cards 9,01,#9 --deck mine.csv --json") == (0, "[]\n", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--table red= --cards 25,26", "no way exists"),
        ("--table red= --cards 47 --limit 6", "no way within the limit of 6 moves"),
        ("--table red= --cards 1,49", "no card '49'"),
        ("--table red= --cards 1,2,3", "names 3 cards"),
        ("--table red= --cards ,", "names 0 cards"),
        ('--table {"red":["lion"] --cards 1', "not JSON"),
        ('--table {"red":"lion"} --cards 1', "'red' must hold a list"),
        ('--table {"red":[["lion"]]} --cards 1', "'red' must hold a list"),
        ('--table {"red":[],"red":[]} --cards 1', "given twice"),
        ('--table {"red":["lion"],"blue":["lion"]} --cards 1', "stands twice"),
        ('--table ["lion"] --cards 1', "names no podium"),
    ],
)
def test_solve_says_why_it_gives_no_way(cards, line, cause):
    code, out, err = cards(f"solve {line} --json")
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err
