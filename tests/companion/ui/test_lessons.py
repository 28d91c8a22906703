import pytest

from companion.language import _, set_language
from companion.lessons.course import ADVANCED, BASICS
from companion.lessons.steps import Play, Question, SetUp, cells_named

TABLET, SMALL_PHONE = (1280, 800), (360, 640)


def play_lesson(player, lesson):
    for step in lesson.steps:
        assert _(step.headline) in player.words and not player.clipped()
        if isinstance(step, Question):
            player.press(_(step.answers[step.right]))
        elif isinstance(step, Play | SetUp):
            for tap in step.solution.split():
                if tap == "*":
                    player.press(_("Immortal ({count})", count=8))
                else:
                    player.tap(*cells_named(tap))
            if not player.board.scene.marks.path:  # a win ends the turn by itself
                player.press(_("Done") if step.solution else _("Pass"))
        if hasattr(step, "praise"):
            assert _(step.praise) in player.words and not player.clipped()
        if step is not lesson.steps[-1]:
            player.press(_("Next"))


@pytest.mark.parametrize(("size", "language", "part"), [(SMALL_PHONE, "pt_BR", BASICS), (TABLET, "en", ADVANCED)])
def test_the_lessons_follow_one_another_and_lead_to_a_game(play, size, language, part):
    player = play(size)
    set_language(language)
    player.open("lessons")
    player.press(_(part[0].title))
    for lesson in part:
        play_lesson(player, lesson)
        if lesson is not part[-1]:
            player.press(_("Next lesson"))
    assert player.context.store.settings.lessons_done == tuple(lesson.key for lesson in part)
    player.press(_("Play the computer"))
    player.wait_until(lambda: player.screen_name == "table")
    details = player.context.view.game.details
    assert (details.computer, details.level, details.at_table) == ("yellow", "beginner", False)


def test_a_wrong_try_is_explained_and_can_be_mended(play):
    player = play(SMALL_PHONE)
    player.open("lesson", key="spend")
    player.press("Next")
    player.tap((3, 2))
    player.press("Done")
    assert "Red spent only 4 points of the 5" in player.words and "Spend as much of this 5" in player.words
    assert player.board.scene.marks.faults == {(3, 2)}
    player.tap((0, 2))
    assert "already yours" in player.words
    player.stack.close_toast()
    player.press("Undo")
    assert not player.board.scene.marks.prices
    player.tap((3, 2))
    player.key("ctrl+z")
    assert not player.board.scene.marks.prices
    player.press("Show me")
    assert "That's it!" in player.words


def test_pass_is_not_the_bright_button(play):
    player = play(SMALL_PHONE)
    player.open("lesson", key="pass")
    player.press("Next")
    assert player.buttons["Pass"].kind == "plain"


def test_a_lesson_about_the_stock_shows_it(play):
    player = play(SMALL_PHONE)
    player.open("lesson", key="sacrifice")
    player.press("Next")
    assert {"10", "Stock"} <= set(player.words.split(" | "))
    player.tap((1, 2))
    assert "7" in player.words.split(" | ")
