"""The set-up and the service page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from podium.family.kit import load_kit, save_kit
from podium.sim.conditions import Build, Conditions
from podium.sim.simulator import Simulator
from podium.sim.table import SimTable
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.web.clock import Clock
from tests.app.hosts import running
from tests.browser.stepped import stepped

SPEED = 6


def rehearse(screen, *switches):
    screen.button("Set up the podiums").click()
    screen.button("Rehearse with new boards").click()
    for switch in switches:
        screen.page.get_by_role("switch", name=switch).click()
    screen.audit("setup-rehearse", sizes=["phone"])
    screen.button("Start the rehearsal").click()


def name_the_boards(app, screen):
    app.wait(lambda state: [board["colour"] for board in state["setup"]["page"]["boards"]] == [""] * 3)
    expect(screen.button("Next")).to_be_disabled()
    for podium in PODIUMS:
        screen.button(f"Press its button ({podium})").click()
        board = next(board for board, place in app.state()["sim"]["boards"].items() if place == podium)
        card = screen.page.locator(".su-board", has_text=board)
        card.get_by_role("button", name="Light it up").click()
        card.get_by_role("button", name=podium.capitalize()).click()
    screen.sees("All three podiums are here.")
    assert any('"identify"' in message for message in screen.received)


def calibrate(app, screen):
    screen.button("They are empty").click()
    screen.button("It is on red").click()
    screen.sees("That podium feels almost nothing")
    screen.button("Something else").click()
    screen.page.get_by_label("Its weight in grams").fill("102,5 g")
    for podium in PODIUMS:
        screen.sees(f"Put the 102.5 g on the {podium} podium")
        screen.button(f"Put the weight ({podium})").click()
        app.wait(lambda state, at=podium: at in state["sim"]["objects"] and not state["sim"]["busy"])
        screen.button(f"It is on {podium}").click()
    screen.sees("Calibrated.")
    screen.button("Empty the podiums").click()
    screen.sees("The scales are calibrated.")


def stand(app, screen, block, podium, noticed):
    screen.button(f"Stand: {block.capitalize()} ({podium})").click()
    return app.wait(lambda state: noticed(state["setup"]["page"]))["setup"]["page"]


def cross_check(app, screen):
    for podium in PODIUMS:
        screen.sees(f"the {podium} podium")
        stand(app, screen, "elephant", podium, lambda page, at=podium: at in page["grams"])
    screen.sees("They agree.")


def teach_the_blocks(app, screen):
    for turn, block in enumerate(CHARACTERS):
        stand(app, screen, block, PODIUMS[turn % 3], lambda page, it=block: page["last"] == it)
    screen.sees("Some blocks weigh too much alike. You can play")


def add_ballast(app, screen):
    screen.sees("only weight tells the blocks apart")
    expect(screen.button("Next")).to_be_disabled()
    screen.audit("setup-ballast", sizes=["phone"])
    for advice in app.state()["setup"]["page"]["ballast"]:
        block = advice["block"]
        screen.button(f"Weigh it again ({block.capitalize()})").click()
        screen.button(re.compile("^Add ")).click()
        stand(app, screen, block, "red", lambda page, it=block: page["last"] == it)
    screen.sees("All nine blocks are known.")


def measure_a_reader(app, screen):
    screen.button("Build the stack (red)").click()
    app.wait(lambda state: state["setup"]["page"]["floors"])
    screen.sees(re.compile("sees [23] floors"))


def teach_two_cards(app, screen):
    screen.button("Body Party").click()
    screen.button("Forget their tags").click()
    screen.sees("You would have to show each")
    assert len(app.state()["setup"]["page"]["taught"]["body-party"]) == 48
    screen.button("Forget their tags").click()
    screen.button("Teach the cards").click()
    for card in (1, 2):
        screen.button(f"Show card {card} (blue)").click()
    screen.sees("Known: 2 of 48.")


def go_and_play(app, screen):
    screen.sees("Clear the podiums.")
    screen.button("Empty the podiums").click()
    screen.sees("The podiums are ready.")
    screen.button("Play", exact=True).click()
    screen.button(screen.words("start.go")).click()
    app.wait(lambda state: state["game"] and state["game"]["view"]["phase"] == "playing")
    for block in ("monkey", "seal", "elephant"):
        app.act("sim", "take", block=block)
        app.act("sim", "set_down", podium="red")
    app.act("sim", "lift", podium="red", count=2)
    app.act("sim", "set_down", podium="blue")
    state = app.wait(lambda state: state["game"]["view"]["moves"] == 4)
    assert state["table"]["stacks"] == {"red": ["monkey"], "yellow": [], "blue": ["seal", "elephant"]}


def test_three_new_podiums_and_unknown_tags_go_through_set_up_into_a_game(browser, tmp_path):
    with stepped(tmp_path) as app:
        screen = browser.open(app.url)
        rehearse(screen, "With twin blocks")
        for step in (name_the_boards, calibrate, cross_check, teach_the_blocks, measure_a_reader, teach_two_cards):
            step(app, screen)
            screen.audit(f"setup-{step.__name__}", sizes=["laptop"])
            screen.button("Next").click()
        go_and_play(app, screen)

        taught, true = app.call(lambda host: (host.session.sensors.kit, host.session.sensors.simulator.kit))
        for name, block in SimTable(conditions=Conditions(twins=True)).kit().blocks.items():
            assert taught.blocks[name].uid == block.uid
            assert taught.blocks[name].grams == pytest.approx(block.grams, abs=0.15)
        assert {uid: card for uid, card in true.cards.items() if card.game == "chapito"}.items() <= taught.cards.items()
        assert load_kit(tmp_path).blocks == {}  # a rehearsal stores nothing


def test_with_no_readers_the_steps_for_tags_are_left_out_and_twins_need_ballast(browser, tmp_path):
    with stepped(tmp_path, conditions=Conditions(weight_only=True, twins=True)) as app:
        screen = browser.open(app.url + "#setup", size="tablet")
        steps = screen.page.get_by_role("navigation", name="Steps")
        expect(steps.locator(".su-pill-name")).to_have_text(["Podiums", "Scales", "Cross-check", "Blocks", "Ready"])
        steps.get_by_role("button", name="Blocks").click()
        add_ballast(app, screen)
        screen.button("Next").click()
        go_and_play(app, screen)


def test_a_flawed_build_is_explained_in_french_and_what_it_is_taught_is_stored(browser, tmp_path):
    conditions = Conditions(twins=True, builds={"yellow": Build(sps=10), "blue": Build(fault="no_5v")})
    save_kit(tmp_path, SimTable(conditions=conditions).kit(cards=[]))
    links = []

    def connect(rig):
        links.append(Simulator(rig.hub.identity, Clock(SPEED), conditions=conditions))
        return links

    with running(tmp_path, speed=SPEED, simulated=False, links=connect) as app:
        screen = browser.open(app.url + "#setup", size="phone", language="fr")
        screen.sees("Son fil 5 V manque")
        screen.sees("10 mesures par seconde")
        for step in ("boards", "scales", "check", "blocks", "reach", "cards", "finish"):
            screen.page.get_by_role("navigation", name="Étapes").get_by_role("button").filter(
                has_text=screen.words(f"su.step.{step}")
            ).click()
            screen.sees(screen.words(f"su.title.{step}"))
            if step == "blocks":
                screen.sees("Certains blocs ont des poids trop proches")
                expect(screen.page.get_by_text("ajoutez")).to_have_count(2)
            if step == "finish":
                screen.sees("Pas encore prêt.")
            if step == "cards":
                screen.button("Présenter les cartes").click()
                screen.sees("Tenez la carte 1")
                app.call(lambda host: links[0].table.lay_card("red", "chapito", "1"))
                screen.sees("Tenez la carte 2")
            screen.audit(f"setup-{step}", sizes=["phone"])
        assert list(load_kit(tmp_path).cards.values()) == [("chapito", "1")]

        screen.button("Page d’entretien").click()
        screen.sees("Carte 1")
        expect(screen.page.get_by_role("img", name="Poids des 8 dernières secondes")).to_have_count(3)
        screen.audit("service")
