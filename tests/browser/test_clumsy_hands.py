"""Excited players: double clicks, fingers, and calls that come too fast."""

from playwright.sync_api import expect

from tests.browser.chapito import Laptop, hosting, join_by_phone


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_touch(laptop, character, podium):
    finger = laptop.page.context.new_cdp_session(laptop.page)
    start, end = centre(laptop.block(character)), centre(laptop.page.locator(f"[data-podium={podium}]"))
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [end]})
    expect(laptop.page.locator(".ghost img").first).to_be_visible()
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    laptop.has_let_go()


def test_two_phones_share_a_win_called_as_a_finger_lets_the_last_block_go(browser, tmp_path):
    with hosting(tmp_path, phones=True, cards=["pair,lion,bear,,,"]) as app:
        laptop = Laptop(browser, app, has_touch=True)
        phones = [join_by_phone(browser, app, name) for name in ("Zoé", "Max")]
        laptop.start(holding="phones", target=1)
        drag_by_touch(laptop, "lion", "red")
        laptop.settled("red=lion")

        app.beats = False
        drag_by_touch(laptop, "bear", "red")
        phones[0].page.clock.install()  # the page, too, must not tire of waiting
        phones[0].page.clock.pause_at(phones[0].page.evaluate("Date.now() / 1000 + 60"))
        phones[0].page.locator(".hand .card").first.tap()  # the bear is seen to stand, and is not yet felt
        app.wait(lambda state: state["table"]["stacks"]["red"] == ["lion", "bear"])
        phones[0].page.clock.resume()
        laptop.screen.sees("Zoé wins!")
        app.pass_time(500)
        phones[1].page.locator(".hand .card").first.tap()
        laptop.screen.sees("Zoé and Max win together!")
        app.pass_time(2000)
        phones[1].sees("The album")


def test_a_double_click_presses_one_button_and_a_players_old_phone_hides_nothing(browser, tmp_path):
    with hosting(tmp_path, phones=True) as app:
        laptop = Laptop(browser, app)
        join_by_phone(browser, app, "Zoé")
        expect(laptop.screen.button("Options")).to_contain_text("On phones")

        laptop.start(["Zoé", "Max"], holding="printed")
        laptop.freeze()
        laptop.screen.button("Zoé").click()
        expect(laptop.page.locator("dialog .verdict")).to_be_visible()
        laptop.unfreeze()

        laptop.press("bar.home")
        laptop.start(["Zoé", "Max"], holding="screen")
        expect(laptop.page.locator(".peeks .button")).to_have_text(["Zoé", "Max"])

        laptop.freeze()
        laptop.page.mouse.move(**centre(laptop.screen.button(laptop.screen.words("photo.done"))))
        laptop.page.mouse.down(click_count=2)  # the second half of a double click on Photo!, which lies beneath
        laptop.page.mouse.up(click_count=2)
        laptop.call("Max")
        expect(laptop.page.locator("dialog .verdict")).to_be_visible()


def test_a_rehearsal_left_half_done_does_not_stop_play_and_an_unheard_drop_can_be_counted(browser, tmp_path):
    with hosting(tmp_path) as app:
        laptop = Laptop(browser, app)
        laptop.press("source.set_up")
        laptop.press("su.hands.unbox")
        laptop.screen.button("Start the rehearsal").click()
        laptop.sees("su.hands.restore")
        laptop.press("bar.home")
        laptop.sees("su.rehearse.half_done")
        laptop.press("su.hands.restore")
        laptop.start(["Zoé", "Max"])

        # The block goes down without a sound, as a light one may on a soft cloth.
        app.call(lambda host: setattr(table := host.session.sensors.simulator.table, "drop", table.put_aside))
        laptop.block("acrobat").click()
        laptop.press("sim.drop")
        laptop.press("sim.count_fall")
        laptop.sees("fall.returns_none", name="Zoé")
