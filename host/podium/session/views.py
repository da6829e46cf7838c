"""What each screen may know. A part that has not changed is the same object as before, so comparing it is free."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from podium import __version__
from podium.family.kit import load_kit
from podium.games.registry import GAMES
from podium.messages import View
from podium.session.core import Session
from podium.session.parts import (
    DashboardState,
    FallsPart,
    GamePart,
    HostPart,
    LookPart,
    PhonesPart,
    PhoneState,
    PodiumPart,
    RecordsPart,
    SettingsPart,
    StartListPart,
    StartRow,
    TablePart,
    UnopenedPort,
    YouPart,
)
from podium.setup.readiness import playable, reads_tags
from podium.storage import StorageError
from podium.tabletop.table import PODIUMS, Table
from podium.text.names import name_key

RECENT_GAMES = 30

Part = TypeVar("Part")


class Views:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._kept: dict[Hashable, tuple[tuple[object, ...], Any]] = {}

    def dashboard(
        self, now_ms: int, phones: PhonesPart, with_setup: bool = False, peeks: bool = True
    ) -> DashboardState:
        """`peeks`: this is the screen that asked to see a hand, if any did."""
        session = self._session
        simulator = session.sensors.simulator
        return DashboardState(
            game=self._game(None, peeks),
            table=self._table(),
            settings=self._settings(),
            podiums=self._podiums(now_ms),
            host=HostPart(
                version=__version__,
                simulated=simulator is not None,
                demo=session.demo,
                audio=session.mixer.available,
                ready=playable(session.sensors.hub, session.sensors.kit, now_ms),
                has_real_table=self._keep("real table", (session.sensors, session.sensors.kit), self._has_real_table),
                reads_tags=reads_tags(session.sensors.hub, now_ms),
                ports=[
                    UnopenedPort(name=port.name, label=port.label, stance=stance)
                    for port, stance in (session.port_book.unopened if session.port_book else ())
                ],
                notices=session.notices.shown,
            ),
            falls=FallsPart(
                choice=session.settings.choices.falls,
                uncounted=session.referee.calls.uncounted is not None,
                **session.referee.calls.policy._asdict(),
            ),
            records=self._keep(
                "records", (session.journal, session.journal.revision, session.settings.choices), self._records
            ),
            reports=session.reports.view(now_ms),
            decks=self._keep("decks", (session.decks.cards,), self._decks),
            offers=self._keep("offers", (session.settings.choices.remembered,), self._offers),
            sim=simulator.view(now_ms) if simulator else None,
            setup=session.setup.view(now_ms) if with_setup and session.setup else None,
            phones=phones,
            start_list=self._keep(
                "start list", (session.start_list.now, session.sensors, session.decks.cards), self._start_list
            ),
        )

    def phone(self, name: str) -> PhoneState:
        seat, listed = self._session.seat_of(name), self._session.start_list.find(name) is not None
        return PhoneState(
            game=None if seat is None else self._game(seat),  # the laptop's view holds the shared screen's hands
            table=self._table(),
            settings=self._look(),
            you=YouPart(name=name, seat=seat, waiting=self._session.seats.waits(name), listed=listed),
        )

    def _keep(self, part: Hashable, sources: tuple[object, ...], make: Callable[[], Part]) -> Part:
        """Makes a part again only once its sources differ. Tuples take the same object for equal without looking."""
        kept = self._kept.get(part)
        view: Part = kept[1] if kept and kept[0] == sources else make()
        self._kept[part] = sources, view
        return view

    def _game(self, seat: int | None, peeks: bool = True) -> GamePart | None:
        match = self._session.match
        if match is None:
            return None
        hides = not peeks and match.game.peek(match.state) is not None

        def make() -> GamePart:
            return GamePart(
                id=match.id,
                name=match.entry.name,
                view=match.game.view(match.game.without_peek(match.state) if hides else match.state, seat),
                paused=match.paused,
                undo=match.undoable,
                over=match.over,
                bots=match.bots,
                players=match.summary.players,
                started_ms=match.started_ms,
            )

        return self._keep(("game", seat, hides), (match.id, match.state, match.paused, match.undoable), make)

    def _table(self) -> TablePart:
        referee = self._session.referee
        tracker = referee.sensors.tracker
        tables = tracker.tables if referee.tracking else (Table(),)
        question, faults = referee.question, tracker.status.faults if referee.tracking else referee.sensors.broken_cells
        simulator = referee.sensors.simulator
        return TablePart(
            stacks=tables[0] if tables else Table(),
            sure=len(tables) == 1,
            unsure=tracker.unsure if referee.tracking else (),
            lost=not tables and question is not None,
            in_hand=referee.in_hand,
            waiting_for=[podium for podium, fault in faults if fault == "silent"],
            faults={podium: fault for podium, fault in faults if fault != "silent"},
            question=question,
            question_id=referee.question_id,
            landing=simulator.table.truth if simulator and simulator.table.busy else None,
        )

    def _podiums(self, now_ms: int) -> dict[str, PodiumPart]:
        referee = self._session.referee
        boards = referee.sensors.hub.podiums(now_ms)
        view = {}
        for podium in PODIUMS:
            board = boards.get(podium)
            view[podium] = PodiumPart(
                online=bool(board and board.online),
                link=board.link if board else None,
                weight_g=round(board.weight_mg / 1000) if board and board.weight_mg is not None else None,
                ring=referee.rings.get(podium, "idle"),
            )
        return view

    def _look(self) -> LookPart:
        choices = self._session.settings.choices
        pictures = {name: f"/pictures/{name}?v={digest}" for name, digest in choices.pictures.items()}
        return LookPart(names=choices.names, colours=choices.colours, pictures=pictures)

    def _settings(self) -> SettingsPart:
        session = self._session
        choices, mixer = session.settings.choices, session.mixer
        return SettingsPart(
            **dict(self._look()),
            volume=choices.volume,
            muted=choices.muted,
            gain=mixer.gain,
            penalty=choices.penalty,
            penalties=mixer.penalties,
            sounds_folder=self._keep("sounds", (), lambda: str(session.folder / "sounds")),
            decks=session.decks.own,
        )

    def _records(self) -> RecordsPart:
        journal = self._session.journal
        try:
            records = RecordsPart(players=journal.players(), games=journal.games(RECENT_GAMES))
        except StorageError:  # a failing disk has its own notice, and must not blank the whole page
            return RecordsPart()
        names = {name_key(memory.name): memory.name for memory in self._session.settings.choices.remembered}
        listed = {name_key(player.name) for player in records.players}
        return records.model_copy(update={"remembered": [names[key] for key in sorted(names.keys() - listed)]})

    def _has_real_table(self) -> bool:
        sensors = self._session.sensors
        with suppress(StorageError):
            return (load_kit(self._session.folder) if sensors.simulator else sensors.kit).complete
        return False

    def _start_list(self) -> StartListPart:
        now = self._session.start_list.now
        return StartListPart(
            players=[StartRow(id=each.id, name=each.name, bot=each.bot) for each in now.players],
            next_id=now.next_id,
            game=now.game,
            soloist=now.soloist,
            with_phones=now.with_phones,
            options={name: self._session.options(entry) for name, entry in GAMES.items()},
        )

    def _offers(self) -> Mapping[str, View]:
        memories_of = self._session.settings.memories_of
        return {name: entry.offer()(memories_of(name)) for name, entry in GAMES.items() if entry.offer}

    def _decks(self) -> Mapping[str, Sequence[object]]:
        return {deck: [card.to_json() for card in cards] for deck, cards in self._session.decks.cards.items()}
