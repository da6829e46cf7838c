"""The set-up and the service page, in Chromium."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from podium.family.kit import load_kit, save_kit
from podium.links import Identity
from podium.sim.conditions import Build, Conditions
from podium.sim.simulator import Simulator
from podium.sim.table import SimTable
from podium.tabletop.table import CHARACTERS, PODIUMS
from podium.web.clock import Clock
from tests.app.hosts import running
from tests.browser.stepped import stepped

SPEED = 6


def rehearse(browser, app, *switches, flaw="Is well built", size="laptop"):
    screen = browser.open(app.url + "#setup", size=size)
    screen.button("Rehearse with new boards").click()
    for switch in switches:
        screen.page.get_by_role("switch", name=switch).click()
    screen.button(flaw).click()
    screen.button("Start the rehearsal").click()
    return screen


def go_through(app, screen, *steps, sizes=()):
    for step in steps:
        step(app, screen)
        screen.audit(f"setup-{step.__name__}", sizes)
        screen.button(re.compile("^(Next|Skip)$")).click()


def go_to(screen, step):
    screen.page.locator(".su-pill", has_text=screen.words(f"su.step.{step}")).click()
    screen.sees(screen.words(f"su.title.{step}"))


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


def press_the_platforms(app, screen):
    for podium in PODIUMS:
        screen.sees(f"Press the {podium} platform")
        screen.button(f"Press and tug ({podium})").click()
        app.wait(lambda state, at=podium: at in state["setup"]["page"]["stuck_g"])


def cross_check(app, screen, verdict="They agree."):
    page = app.wait(lambda state: state["setup"]["page"].get("podiums"))["setup"]["page"]
    for podium in page["podiums"]:
        screen.sees(f"the {podium} podium")
        stand(app, screen, page["block"] or "elephant", podium, lambda page, at=podium: at in page["grams"])
    screen.sees(verdict)


def teach_the_blocks(app, screen):
    for turn, block in enumerate(CHARACTERS):
        stand(app, screen, block, ("red", "blue")[turn % 2], lambda page, it=block: page["last"] == it)
    screen.sees("All nine blocks are known.")


def follow_the_ballast_advice(app, screen):
    screen.sees("you can play with them as they are")
    expect(screen.button("Next")).to_be_enabled()
    screen.page.get_by_text("Which blocks to ballast").click()
    screen.audit("setup-ballast", sizes=["phone"])
    for advice in app.state()["setup"]["page"]["ballast"]:
        block = advice["block"]
        screen.button(f"Weigh it again ({block.capitalize()})").click()
        screen.button(re.compile("^Add ")).click()
        stand(app, screen, block, "red", lambda page, it=block: page["last"] == it)
    expect(screen.page.get_by_text("weigh alike")).to_have_count(0)


def run_the_trial(app, screen):
    screen.button("Empty the podiums").click()
    screen.button("Start the trial run").click()
    for index in range(8):
        if index == 2:
            screen.page.reload()
        screen.button("Do it:").click()
        state = app.wait(lambda state, at=index: (page := state["setup"]["page"])["doing"] != at or page["surprise"])
        if state["setup"]["page"]["surprise"]:
            screen.audit("setup-trial-surprise", sizes=["phone"] * (index == 3))
            screen.button("They are as asked").click()
    app.pass_time(200)
    screen.sees("The referee got")


def skip(app, screen):
    pass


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


def test_a_sound_table_goes_through_set_up_and_the_trial_run_into_a_game(browser, tmp_path):
    with stepped(tmp_path) as app:
        screen = rehearse(browser, app, "With twin blocks")
        go_through(app, screen, name_the_boards, calibrate, press_the_platforms, sizes=["laptop"])
        screen.page.goto(app.url + "#settings")
        screen.sees("in the middle of a set-up")
        screen.button("Go on with it").click()
        screen.sees("Do the three agree?")
        screen.page.reload()
        screen.sees("Do the three agree?")
        go_through(app, screen, cross_check, teach_the_blocks, teach_two_cards, run_the_trial, sizes=["laptop"])
        screen.sees("The referee charges for a fall by itself.")
        go_and_play(app, screen)

        taught, true = app.call(lambda host: (host.session.sensors.kit, host.session.sensors.simulator.kit))
        for name, block in SimTable(conditions=Conditions(twins=True)).kit().blocks.items():
            assert taught.blocks[name].uid == block.uid
            assert taught.blocks[name].grams == pytest.approx(block.grams, abs=0.15)
        assert {uid: card for uid, card in true.cards.items() if card.game == "chapito"}.items() <= taught.cards.items()
        assert not {"kit.json", "learnt.json"} & {path.name for path in tmp_path.iterdir()}  # it was a rehearsal


def test_a_miscounted_table_is_not_ready_until_it_is_calibrated_again(browser, tmp_path):
    with stepped(tmp_path, conditions=Conditions(weight_only=True, twins=True)) as app:
        screen = browser.open(app.url + "#setup", size="tablet")
        expect(screen.page.locator(".su-pill", has_text="Cards")).to_have_count(0)
        go_to(screen, "blocks")
        follow_the_ballast_advice(app, screen)
        screen.button("Empty the podiums").click()
        app.act("sim", "refit", podium="yellow", flaw="miscounted")
        go_to(screen, "scales")
        go_through(app, screen, calibrate, skip)
        cross_check(app, screen, "the yellow podium is the odd one")
        expect(screen.button("Next")).to_be_disabled()
        go_to(screen, "trial")
        run_the_trial(app, screen)
        screen.sees("Its scale is 11% away from the others.")
        screen.audit("setup-trial-miscounted", sizes=["tablet"])
        screen.button("Next").click()
        screen.sees("Not ready yet.")
        expect(screen.button("Play", exact=True)).to_have_count(0)

        screen.button("Count the coins right").click()
        go_to(screen, "scales")
        go_through(app, screen, calibrate, skip, cross_check, skip, run_the_trial)
        screen.sees("The podiums are ready.")
        screen.sees("The referee charges for a fall by itself.")


@pytest.mark.parametrize(
    ("flaw", "to_mend", "verdict"),
    [
        ("Rubs", "The platform rubs", "Not ready yet."),
        ("Takes 10 samples a second", "only 10 samples a second", "The podiums are ready."),
    ],
    ids=["rubs", "slow"],
)
def test_a_podium_that_rubs_or_is_slow_is_named_and_the_referee_asks_first(browser, tmp_path, flaw, to_mend, verdict):
    with stepped(tmp_path) as app:
        screen = rehearse(browser, app, "With tag readers", flaw=flaw)
        go_through(app, screen, name_the_boards, calibrate, press_the_platforms, cross_check, teach_the_blocks)
        run_the_trial(app, screen)
        screen.sees("There is something to mend.")
        expect(screen.page.locator(".su-findings")).to_have_text(re.compile(f"Yellow.*{to_mend}"))
        screen.sees("the referee will ask before it charges")
        screen.audit(f"setup-trial-{flaw[:4]}", sizes=["laptop"])
        screen.button("Next").click()
        screen.sees(verdict)
        screen.sees(to_mend)


def test_a_flawed_build_is_explained_in_french_and_what_it_is_taught_is_stored(browser, tmp_path):
    conditions = Conditions(twins=True, builds={"yellow": Build(sps=10), "blue": Build(fault="no_5v")})
    simulator = Simulator(Identity.generate(), Clock(), conditions=conditions)  # one like it has been set up
    save_kit(tmp_path, replace(simulator.kit, cards={}))
    links = []

    def connect(rig):
        links.append(Simulator(rig.hub.identity, Clock(SPEED), conditions=conditions))
        return links

    with running(tmp_path, speed=SPEED, simulated=False, links=connect) as app:
        screen = browser.open(app.url + "#setup", size="phone", language="fr")
        screen.sees("Son fil 5 V manque")
        screen.sees("10 mesures par seconde")
        for step in ("boards", "scales", "platforms", "check", "blocks", "cards", "trial", "finish"):
            go_to(screen, step)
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
        screen.button("Mesurer les lecteurs").click()
        blocks = app.wait(lambda state: state["setup"]["step"] == "reach")["setup"]["page"]["stack"]
        app.call(lambda host: [links[0].table.take(*blocks), links[0].table.set_down("yellow")])
        screen.sees(re.compile("voit [23] étages"))
