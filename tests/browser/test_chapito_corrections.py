"""When the referee is in doubt, or wrong."""

from playwright.sync_api import expect

from podium.sim.conditions import Build, Conditions
from tests.browser.chapito import TWINS_AND_NO_READER, Laptop, hosting


def test_two_blocks_that_weigh_alike_take_a_question_only_for_a_verdict_and_a_wrong_answer_two_taps(browser, tmp_path):
    with hosting(tmp_path, conditions=TWINS_AND_NO_READER, cards=["floor,bear,,,,1"]) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        for character in ("bear", "seal"):
            laptop.tap_onto(character, "blue")
        laptop.has_turn("Zoé")
        expect(laptop.page.locator(".prompt")).to_have_count(0)
        app.act("game", "call", seat=0)
        laptop.screen.sees("Who is on floor 1 of the blue podium?")
        expect(laptop.page.get_by_role("log")).to_contain_text("Tap the answer on the screen.")
        picks = laptop.page.locator(".prompt .pick:has(img)")
        assert sorted(picks.all_inner_texts()) == ["Bear", "Lion"]
        picks.filter(has_text="Lion").click()  # a child's wrong answer
        laptop.settled("blue=lion,seal")
        expect(laptop.page.locator(".prompt")).to_have_count(0)

        expect(laptop.page.locator(".sensed-table, .reading strong")).to_have_count(0)
        laptop.press("stage.sensors")
        laptop.screen.sees("Simulated")
        laptop.screen.button("Fix: Lion, blue podium, floor 1").click()
        laptop.screen.button("Bear").click()
        laptop.settled("blue=bear,seal")
        laptop.has_turn("Zoé")

        laptop.screen.button("Fix: Bear, blue podium, floor 1").click()
        laptop.page.locator(".elsewhere").get_by_role("button", name="Red").click()
        laptop.settled("red=bear,seal")


def test_a_call_on_blocks_that_fell_before_anyone_said_which_is_decided_by_picture(browser, tmp_path):
    with hosting(tmp_path, conditions=TWINS_AND_NO_READER, cards=["pair,elephant,bear,,,"]) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        for character in ("elephant", "bear"):
            laptop.tap_onto(character, "blue")
        app.wait(lambda state: len(state["table"]["stacks"]["blue"]) == 2 and not state["sim"]["busy"])
        laptop.freeze()
        laptop.call("Zoé")
        app.wait(lambda state: state["game"]["view"]["doubt"])
        app.act("sim", "topple", podium="blue")
        app.wait(lambda state: state["game"]["view"]["penalty"])
        laptop.screen.button("Bear").click()
        laptop.screen.sees("Bravo, Zoé!")


def test_a_guided_resync_gives_one_instruction_at_a_time(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.stack_up(["lion", "seal"])
        laptop.oops("fix.resync")
        for character in ("seal", "lion"):
            laptop.screen.sees("Take the top block off the red podium")
            laptop.block(character).click()
            laptop.press("sim.put_aside")
            laptop.has_let_go()
        for character in ("lion", "seal"):
            laptop.screen.sees(f"Put {character.title()} on the red podium")
            laptop.tap_onto(character, "red")
        laptop.settled("red=lion,seal")
        expect(laptop.page.locator(".prompt")).to_have_count(0)
        laptop.has_turn("Zoé")
        assert app.state()["game"]["view"]["penalty"] is None


def test_every_correction_can_be_made_and_the_likely_ones_come_first(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.stack_up()
        laptop.freeze()
        for name in ("Zoé", "Max", "Max"):
            laptop.call(name)
            laptop.screen.sees(f"Bravo, {name}!")
        laptop.unfreeze()
        laptop.has_scores(1, 2)

        laptop.oops("fix.fall")
        laptop.has_scores(1, 1)
        penalty = app.state()["game"]["view"]["penalty"]
        laptop.oops()
        laptop.page.get_by_role("group", name="Give back another").get_by_role("button").click()
        app.wait(lambda state: state["game"]["view"]["penalty"]["card"] == penalty["choices"][0] != penalty["card"])
        laptop.oops("fix.undo_correction")
        laptop.oops("fix.undo_penalty")
        laptop.has_scores(1, 2)
        laptop.oops("fix.undo_photo")
        laptop.has_scores(1, 1)

        laptop.has_turn("Max")
        laptop.oops()
        laptop.page.get_by_role("group", name="Whose turn").get_by_role("button", name="Zoé").click()
        laptop.has_turn("Zoé")

        laptop.oops("fix.fall")
        laptop.has_scores(0, 1)
        laptop.press("fix.open")
        likely = laptop.page.locator(".dialog-body button").filter(visible=True)
        expect(likely).to_have_text(["No penalty", "Max"])
        likely.last.click()
        laptop.has_scores(1, 0)
        laptop.press("fix.cancel_penalty")  # one tap, until play goes on
        laptop.has_scores(1, 1)

        expect(laptop.page.locator(".prompt")).to_have_count(0)
        laptop.stack_up(["seal"], "blue")
        laptop.oops("fix.foul")
        laptop.sees("halt.foul")
        laptop.press("halt.allow")
        expect(laptop.page.locator(".prompt")).to_have_count(0)

        laptop.press("fix.pause")
        app.wait(lambda state: state["game"]["paused"])
        app.call(lambda host: host.session.sensors.simulator.table.move("red", 1, "yellow"))
        laptop.settled()
        laptop.press("pause.resume")
        laptop.sees("halt.moved")
        laptop.press("halt.as_it_is")
        app.wait(lambda state: state["game"]["view"]["phase"] == "playing")


def test_the_stage_says_why_a_podium_is_slow_or_silent(browser, tmp_path):
    with hosting(tmp_path, conditions=Conditions(builds={"blue": Build(sps=10)})) as app:
        laptop = Laptop(browser, app)
        laptop.start(["Zoé", "Max"])
        laptop.stack_up(["lion"], "blue")
        laptop.screen.sees("The blue podium takes 10 samples a second")
        app.call(lambda host: host.session.sensors.simulator.cut("yellow", 3_600_000))
        app.pass_time(5000)
        laptop.screen.sees("Waiting for the yellow podium")
        expect(laptop.page.get_by_role("log")).to_contain_text("I cannot hear the yellow podium.")
