import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.language import set_language
from companion.lessons.course import ADVANCED, BASICS, LESSONS, lesson_after
from companion.lessons.runner import LessonRunner
from companion.lessons.steps import Play, Question, SetUp, cells_named
from okto import Fault, OktoError


def solve(runner):
    if isinstance(runner.step, Question):
        runner.answer(runner.step.right)
    else:
        runner.show_solution()
        runner.hand_in()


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
        runner.tap(cell)
    runner.hand_in()
    return runner


@pytest.mark.parametrize("key", LESSONS)
def test_each_lesson_plays_through(key):
    runner = at_step(key, len(LESSONS[key].steps) - 1)
    assert not runner.is_finished
    solve(runner)
    assert runner.is_finished and runner.feedback.text == runner.step.praise


@pytest.mark.parametrize(
    ("key", "number", "taps", "fault"),
    [
        ("connect", 1, "c4", Fault.UNCONNECTED),
        ("pay", 1, "b6 d6", Fault.OVERSPENT),
        ("pay", 1, "b6 d6 c5 c7", Fault.OVERSPENT),
        ("pay", 1, "b6 d7", Fault.UNCONNECTED),
        ("spend", 0, "c4", Fault.UNDERSPENT),
        ("spend", 1, "c5 b4", Fault.OVERSPENT),
        ("pass", 0, "c3", Fault.OVERSPENT),
        ("pass", 1, "", Fault.UNDERSPENT),
        ("follow", 0, "b3", Fault.UNDERSPENT),
        ("capture", 1, "b2 c1", Fault.SAFE_CAPTURE),
        ("capture", 2, "c2", Fault.FOLLOWER_CAPTURE),
        ("opening", 0, "c1 c2 c3 c7 c8 c9", Fault.SET_UP),
        ("opening", 0, "d1 d2 d3", Fault.SET_UP),
        ("centre", 0, "c4 d4", Fault.SET_UP),
        ("fewer_pieces", 0, "c1 b1 d1", Fault.OUT_OF_STOCK),
    ],
)
def test_a_foul_gets_the_referees_explanation(key, number, taps, fault):
    runner = tried(key, number, taps)
    assert runner.feedback.violation.fault is fault
    assert runner.marks.faults and not runner.is_solved
    runner.go_on()
    assert runner.number == number


@pytest.mark.parametrize(
    ("key", "number", "taps"),
    [
        ("connect", 1, "a4"),
        ("follow", 2, "d4 a5 c4"),
        ("follow", 2, "b4 a5 a4"),
        ("capture", 0, "a3 a2 a1"),
        ("fewer_pieces", 0, "b2 b1"),
        ("immortals", 0, "c2"),
        ("sacrifice", 0, "b1 b3"),
    ],
)
def test_a_legal_turn_that_misses_the_point_gets_the_reminder(key, number, taps):
    runner = tried(key, number, taps)
    assert (runner.feedback.right, runner.feedback.text) == (False, runner.step.reminder)


def test_the_explanation_names_the_sum_in_both_languages():
    assert "4 points" in tried("spend", 0, "c4").feedback.headline
    set_language("pt_BR")
    assert "4 pontos" in tried("spend", 0, "c4").feedback.headline


def test_any_legal_placement_is_right_where_the_lesson_asks_for_no_more():
    assert tried("pay", 1, "c7 c8 d7").is_solved


def test_a_wrong_answer_can_be_mended():
    runner = at_step("opening", 1)
    runner.answer(0)
    assert not runner.is_solved
    runner.answer(1)
    assert runner.is_finished


def test_a_second_tap_takes_a_die_or_a_piece_back():
    runner = tried("pay", 2, "a3 a7 b3 b3")
    assert not runner.attempt.laid
    runner.tap((6, 0))
    assert runner.attempt.position.in_hand == (2,)


STEPS = [
    (key, number)
    for key, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps)
    if isinstance(step, Play | SetUp)
]


@settings(max_examples=150)
@given(st.sampled_from(STEPS), st.lists(st.tuples(st.integers(0, 7), st.integers(0, 4)), max_size=45))
def test_any_taps_get_an_answer_and_the_step_can_still_be_solved(step, taps):
    runner = at_step(*step)
    for cell in taps:
        try:
            runner.tap(cell)
        except OktoError as error:
            assert str(error)
    runner.hand_in()
    if runner.attempt.is_whole:
        assert runner.feedback.text and "the 0" not in runner.feedback.headline
    solve(runner)
    assert runner.is_solved


def test_the_basics_and_the_advanced_rules_each_end_in_a_game():
    assert [lesson for lesson in LESSONS.values() if lesson_after(lesson) is None] == [BASICS[-1], ADVANCED[-1]]
    assert [lesson.rule for lesson in ADVANCED] == ["A1", "A2", "A3", "A4"]
