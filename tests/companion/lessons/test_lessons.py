import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.controller import on_screen
from companion.controller.commands import StackNextPiece, TapCell
from companion.game.moment import Moment
from companion.language import set_language
from companion.lessons.course import ADVANCED, BASICS, LESSONS, lesson_after
from companion.lessons.runner import LessonRunner
from companion.lessons.steps import Play, Question, SetUp, Step, cells_named
from okto import Die, Fault, OktoError
from okto.moves import with_pieces_laid
from okto.state import GameState


def solve(runner):
    if isinstance(runner.step, Question):
        runner.answer(runner.step.right)
    else:
        runner.show_solution()


def at_step(key, number):
    runner = LessonRunner(LESSONS[key])
    while runner.number < number:
        solve(runner)
        assert runner.is_solved
        runner.go_on()
    return runner


def tried(key, number, taps):
    runner = at_step(key, number)
    for cell in cells_named(taps):
        runner.exercise.tap(cell)
    runner.exercise.hand_in()
    return runner


@pytest.mark.parametrize("key", LESSONS)
def test_each_lesson_plays_through(key):
    runner = at_step(key, len(LESSONS[key].steps) - 1)
    assert not runner.is_finished
    solve(runner)
    assert runner.is_finished and runner.exercise.feedback.text == runner.step.praise


@pytest.mark.parametrize(
    ("key", "number", "taps", "fault"),
    [
        ("connect", 2, "c4", Fault.UNCONNECTED),
        ("pay", 2, "b6 d6", Fault.OVERSPENT),
        ("pay", 2, "b6 d6 c5 c7", Fault.OVERSPENT),
        ("pay", 2, "b6 d7", Fault.UNCONNECTED),
        ("spend", 1, "c4", Fault.UNDERSPENT),
        ("spend", 3, "c5 b4", Fault.OVERSPENT),
        ("pass", 1, "c3", Fault.OVERSPENT),
        ("pass", 2, "", Fault.UNDERSPENT),
        ("follow", 1, "b3", Fault.UNDERSPENT),
        ("capture", 3, "b2 c1", Fault.SAFE_CAPTURE),
        ("capture", 4, "c2", Fault.FOLLOWER_CAPTURE),
        ("fewer_pieces", 1, "c1 b1 d1", Fault.OUT_OF_STOCK),
    ],
)
def test_a_foul_gets_the_referees_explanation(key, number, taps, fault):
    runner = tried(key, number, taps)
    assert runner.exercise.feedback.violation.fault is fault
    assert runner.marks.faults and not runner.is_solved
    runner.go_on()
    assert runner.number == number


@pytest.mark.parametrize(
    ("key", "number", "taps"),
    [
        ("connect", 2, "a4"),
        ("follow", 4, "d4 a5 c4"),
        ("follow", 4, "b4 a5 a4"),
        ("capture", 1, "a3 a2 a1"),
        ("fewer_pieces", 1, "b2 b1"),
        ("immortals", 1, "c2"),
        ("sacrifice", 1, "b1 b3"),
    ],
)
def test_a_legal_turn_that_misses_the_point_gets_the_reminder(key, number, taps):
    runner = tried(key, number, taps)
    assert (runner.exercise.feedback.right, runner.exercise.feedback.text) == (False, runner.step.reminder)


def test_the_explanation_names_the_sum_in_both_languages():
    assert "4 points" in tried("spend", 1, "c4").exercise.feedback.headline
    set_language("pt_BR")
    assert "4 pontos" in tried("spend", 1, "c4").exercise.feedback.headline


def test_any_legal_placement_is_right_where_the_lesson_asks_for_no_more():
    assert tried("pay", 2, "c7 c8 d7").is_solved


def test_a_wrong_answer_can_be_mended():
    runner = at_step("opening", 2)
    runner.answer(1)
    assert not runner.is_solved
    runner.answer(0)
    assert runner.is_finished


@pytest.mark.parametrize(
    ("key", "taps"), [("opening", "c1 c2 c3 c7 c8 c9"), ("opening", "d1 d2 d3"), ("centre", "c4 d4")]
)
def test_a_wrong_set_up_is_refused(key, taps):
    assert tried(key, 1, taps).exercise.feedback.violation.fault is Fault.SET_UP


def test_a_wrong_set_up_shows_what_to_lift_and_what_is_missing():
    marks = tried("opening", 1, "d1 d2 d3 d7 d8 e9").marks
    assert (marks.faults, marks.options) == (set(cells_named("e9")), set(cells_named("d9")))


def test_the_followers_winning_reply_is_shown():
    assert tried("follow", 4, "d4 a5 c4").exercise.feedback.reply == tuple(cells_named("e4"))


def test_each_lesson_teaches_before_it_asks_and_in_a_childs_words():
    for lesson in LESSONS.values():
        assert type(lesson.steps[0]) is Step
        for step in lesson.steps:
            words = " ".join(getattr(step, part, "") for part in ("headline", "detail", "praise", "reminder"))
            assert not re.search(r"\b(rows?|columns?|stands?|dear|[a-e][1-9])\b", words, re.IGNORECASE), words
            assert step.pointed or "marked" not in step.headline + step.detail


def in_a_game(position, taps):
    """The pieces after these gestures on the table screen. A lesson about one die gets a second, already played."""
    if len(position.dice) == 1:
        position = replace(position, dice=(*position.dice, Die((4, 4), 1)), played=(1,))
    moment = Moment(GameState.at(position))
    for tap in taps.split():
        moment = on_screen.play(moment, StackNextPiece() if tap == "*" else TapCell(*cells_named(tap)))
    return with_pieces_laid(moment.state.position, moment.draft.cells, moment.draft.stacks).pieces


@pytest.mark.parametrize("key", LESSONS)
def test_the_gestures_of_a_lesson_do_the_same_in_a_game(key):
    for number, step in enumerate(LESSONS[key].steps):
        runner = at_step(key, number)
        solve(runner)
        assert runner.is_solved
        if isinstance(step, Play):
            assert runner.exercise.attempt.pieces == in_a_game(step.position, step.solution)


def test_a_second_tap_lifts_a_piece_and_never_stacks_it():
    position = LESSONS["immortals"].steps[1].position
    assert tried("immortals", 1, "b1 b1").exercise.attempt.pieces == position.pieces == in_a_game(position, "b1 b1")


def test_either_die_can_stand_first_and_undo_takes_it_back():
    start = at_step("pay", 4).exercise.attempt
    stood = start.choosing_die(1).tapped((6, 0))
    assert (stood.position.dice, stood.position.in_hand) == ((Die((6, 0), 2),), (3,))
    assert stood.earlier.position == start.position


STEPS = [
    (key, number)
    for key, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps)
    if isinstance(step, Play | SetUp)
]


@settings(max_examples=100)
@given(st.sampled_from(STEPS), st.lists(st.tuples(st.integers(0, 7), st.integers(0, 4)), max_size=45))
def test_any_taps_get_an_answer_and_the_step_can_still_be_solved(step, taps):
    runner = at_step(*step)
    for cell in taps:
        try:
            runner.exercise.tap(cell)
        except OktoError as error:
            assert str(error)
    runner.exercise.hand_in()
    if runner.exercise.attempt.is_whole:
        assert runner.exercise.feedback.text and "the 0" not in runner.exercise.feedback.headline
    solve(runner)
    assert runner.is_solved


def test_the_basics_and_the_advanced_rules_each_end_in_a_game():
    assert [lesson for lesson in LESSONS.values() if lesson_after(lesson) is None] == [BASICS[-1], ADVANCED[-1]]
    assert [lesson.rule for lesson in ADVANCED] == ["A1", "A2", "A3", "A4"]
