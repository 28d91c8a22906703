"""The lessons. The board is drawn either way round, so they name cells, and never say "up" or "left"."""

from companion.controller.commands import NewGame
from companion.language import N_
from companion.lessons.steps import Goal, Lesson, Play, Question, SetUp, Step, table
from companion.storage.saved_game import Details
from okto import Board, Colour, Level, Rules

CONNECT = Lesson("connect", N_("Join the two ends"), "2", (
    Step(
        N_("A path from end to end wins"),
        N_("The ends are rows 1 and 8. Yellow has joined them, with pieces that touch side to side."),
        table(".r.y. .r.y. ...y. ..yy. ..y.. .ry.. .ryy. .r.y."),
    ),
    Play(
        N_("You are red: close your gap"),
        N_("b4 and c5 touch only at a corner, which is a gap. Tap the cell by the die that joins them, then Done."),
        table(".r..y .r..y .r..y .r... 4.r.. ..r.y ..r.y ..r.y"),
        solution="b5",
        goal=Goal.WIN,
        reminder=N_("The ends are still apart. Look for a cell that touches b4, c5 and the die."),
        praise=N_("Your path runs from row 1 to row 8, so you win."),
    ),
))  # fmt: skip

PAY = Lesson("pay", N_("Pay for cells"), "3B", (
    Step(
        N_("A die pays for cells: 3 + 2 = 5"),
        N_("A cell costs its dots. This 5 paid 3 for b3 and 2 for b2. The new pieces form one chain with the die."),
        table("....y .r..y .r5.. ..... ..... ..... ....y ....y"),
        priced="b3 b2",
    ),
    Play(
        N_("Spend this 5"),
        N_("Tap cells that add up to 5. Each must touch the die, or another piece that this die pays for."),
        table("....y .r..y .r... ..... ..... ..5.. ....y ....y"),
        solution="b6 b7",
        praise=N_("Five points, all joined to the die. Older pieces never carry that chain, not even your own."),
    ),
    Play(
        N_("You rolled 3 and 2: win with them"),
        N_("The roller stands both dice on free cells, and then each die pays for its own. You lack b3 and b7."),
        table(".r..y .r..y ..... .r... .r... .r... ....y .r..y", in_hand=(3, 2)),
        solution="a3 a7 b3 b7",
        goal=Goal.WIN,
        reminder=N_("A die never fills its own cell. Stand the 3 beside b3, and the 2 beside b7."),
        praise=N_("Where the dice stand is the heart of the game."),
    ),
))  # fmt: skip

SPEND = Lesson("spend", N_("Spend the most"), "3B", (
    Play(
        N_("c4 is tempting. May you take it?"),
        N_("A die must spend as many of its points as it can. Play this 5."),
        table("..r.y ....y ..5.. ..... ..r.. ..r.. ..r.y ..r.y"),
        solution="c2 b3",
        praise=N_("3 + 2 spends all five points, so c4, which spends only four, was not allowed."),
    ),
    Play(
        N_("Sometimes points are left over"),
        N_("Play this 6. Whatever it cannot spend is lost, and never goes to the other die."),
        table("..r.y ..r.y ..r.. ..6.. ..... ..... ....y ....y"),
        solution="c5",
        praise=N_("One 4 was the most that this 6 could pay for. Its other two points are lost."),
    ),
))  # fmt: skip

PASS = Lesson("pass", N_("When to pass"), "3B", (
    Play(
        N_("What can this 2 pay for?"),
        N_("Look at the cells that touch it. Lay what it can pay for, or pass."),
        table(".r..y .r..y ..... ..2.. ..... ..... .r..y .r..y"),
        solution="",
        praise=N_("Every cell beside it costs more than 2, so it passes."),
    ),
    Play(
        N_("And this 1?"),
        N_("It is far from your path. Lay what it can pay for, or pass."),
        table("r...y r.1.y ..... ..... ..... ..... r...y r...y"),
        solution="c1",
        praise=N_("A die that can pay for a cell must, even for one that you do not want."),
    ),
))  # fmt: skip

FOLLOW = Lesson("follow", N_("The follower's turn"), "3C", (
    Play(
        N_("Yellow rolled. Now you follow"),
        N_("The dice stay where they are, and you play them too, on what is left. Yellow took c2 and d3."),
        table(".r..y .ry.y ..5y. ..... ..... ..... .r..y .r..y", roller=Colour.YELLOW),
        solution="c4",
        praise=N_("No 3 + 2 was left, so the most that you could spend was 4."),
    ),
    Question(
        N_("Who rolls next?"),
        N_("Yellow rolled and played, and you have followed. The dice are lifted."),
        table(".r..y .ry.y ...y. ..r.. ..... ..... .r..y .r..y"),
        answers=(N_("Yellow"), N_("Red")),
        right=1,
        reminder=N_("The follower lifts the dice, and keeps them."),
        praise=N_("The follower is the next roller, so you play twice in a row."),
    ),
    Play(
        N_("Fill c4, and do not let yellow win"),
        N_("You rolled 4 and 1, and yellow will play them after you. Yellow lacks only e4."),
        table("..r.y ..r.y ..r.y ..... ..r.y ....y ..r.y ..r.y", in_hand=(4, 1)),
        solution="b4 a5 c4",
        goal=Goal.DENY_WIN,
        must_fill="c4",
        reminder=N_("Stand the 4 where it touches c4, and does not touch e4."),
        praise=N_("Stand the dice where they help you, and give the follower little."),
    ),
))  # fmt: skip

CAPTURE = Lesson("capture", N_("Capture, and the safe cells"), "3D", (
    Play(
        N_("Yellow cuts you at c3: capture it"),
        N_("The roller may take a rival's piece for twice its cell's value. Tap it like any other cell."),
        table("..r.y ..r.y .6y.. ..r.. ..r.. ..r.. ..r.y ..r.y"),
        solution="c3",
        goal=Goal.WIN,
        reminder=N_("Nobody has to capture, but here it wins: c3 costs 2 × 3 = 6."),
        praise=N_("2 × 3 = 6. The piece goes back to yellow's stock, and yours takes its place."),
    ),
    Play(
        N_("Now yellow blocks c1. Win anyway"),
        N_("Pieces on cells worth 1 are safe from capture."),
        table("..y.y 3.r.y ..r.. ..r.. ..r.. ..r.. ..r.y ..r.y"),
        solution="b2 b1",
        goal=Goal.WIN,
        reminder=N_("Go round it: any cell of row 1 will do for an end."),
        praise=N_("A safe piece cannot be taken, but you can go round it."),
    ),
    Play(
        N_("This time yellow rolled"),
        N_("You are the follower, and the follower never captures. Play this 4."),
        table("..r.y .4y.y ..r.. ..r.. ..r.. ..... ..r.y ..r.y", roller=Colour.YELLOW),
        solution="b1 b3",
        praise=N_("You roll next, and then you may capture."),
    ),
))  # fmt: skip

OKTO = Lesson("okto", N_("OKTO: the double 8"), "3E", (
    Play(
        N_("Double 8! Win with one free piece"),
        N_("Before the dice stand, the roller may put a piece on any cell, even in place of a safe one."),
        table("..r.y ..r.y ..r.. ..r.. ..r.. ..r.. .yry. yyyyy", in_hand=(8, 8)),
        solution="c8",
        goal=Goal.WIN,
        reminder=N_("Yellow holds the whole of row 8. Only the OKTO piece can break in."),
        praise=N_("Had it not won, you would now stand the two 8s and play them as usual."),
    ),
))  # fmt: skip

LINES_BOARD = Board(tuple(value * 5 for value in "111232111"))
OPENING = Lesson("opening", N_("Set up, and who starts"), "1", (
    SetUp(
        N_("The die shows 2: lay your two lines"),
        N_("Yellow counted 2 columns from a, so you count 2 from e. Fill that column's three 1s at each end."),
        table(".y... .y... .y... ..... ..... ..... .y... .y... .y...", board=LINES_BOARD),
        solution="d1 d2 d3 d7 d8 d9",
        praise=N_("Six pieces each. If both would get the same column, roll again."),
    ),
    Question(
        N_("Who starts?"),
        N_("Each player rolls both dice. Red rolls 5 and 3, and yellow rolls 6 and 1."),
        table(".y.r. .y.r. .y.r. ..... ..... ..... .y.r. .y.r. .y.r.", board=LINES_BOARD),
        answers=(N_("Yellow"), N_("Red")),
        right=1,
        reminder=N_("It is the sum of both dice that counts."),
        praise=N_("8 beats 7, so red is the first roller. A tie is rolled again."),
    ),
))  # fmt: skip

FEWER_PIECES = Lesson("fewer_pieces", N_("Fewer pieces"), "A1", (
    Play(
        N_("You have only 2 pieces left"),
        N_("With 80, 70, 60 or 50 pieces each, a stock can run out, and that loses. Play this 3 and stay in the game."),
        table("r...y r.3.y r.... ..... ..... ..... r...y r...y", stock=2, rules=Rules(pieces=50)),
        solution="c3",
        reminder=N_("That was your last piece, so you lose. Spend the same points on one cell."),
        praise=N_("Dear cells save pieces. Joining the ends with your very last piece still wins."),
    ),
))  # fmt: skip

IMMORTALS = Lesson("immortals", N_("Immortal pieces"), "A2", (
    Play(
        N_("Lay a piece, and make it immortal"),
        N_("Tap a cell, and tap it again to stack a second disc. That costs no points, but only in the same turn."),
        table("..r.y .2..y ..r.. ..r.. ..... ..... ....y ....y", rules=Rules(immortals=8)),
        solution="c2 c2",
        goal=Goal.STACK,
        reminder=N_("Tap your new piece once more to stack it."),
        praise=N_("Nothing can remove it, not even an OKTO. You may make eight in a game."),
    ),
))  # fmt: skip

CENTRE = Lesson("centre", N_("Start in the centre"), "A3", (
    SetUp(
        N_("Lay your two opening pieces"),
        N_("This game has no lines at the ends. Like yellow, take two neighbouring cells worth 4 in one column."),
        table("..... ..... ..... .y... .y... ..... ..... .....", rules=Rules(start="centre")),
        solution="d4 d5",
        praise=N_("Both paths now grow from the middle outward."),
    ),
))  # fmt: skip

SACRIFICE = Lesson("sacrifice", N_("Sacrifice"), "A4", (
    Play(
        N_("You have 10 pieces. Capture c2"),
        N_("With this rule, a capture also costs as many pieces from your stock as the cell is worth."),
        table("..r.y .4y.y ..r.. ..r.. ..... ..... ....y ....y", stock=10, rules=Rules(sacrifice=True)),
        solution="c2",
        must_fill="c2",
        reminder=N_("Tap the yellow piece on c2: it costs 2 × 2 = 4."),
        praise=N_("You laid one piece and gave up two for good, which leaves 7."),
    ),
    Question(
        N_("You have 3 pieces. May you capture c3?"),
        N_("The 6 has enough points for it."),
        table("..r.y ..r.y .6y.. ..r.. ..... ..... ....y ....y", stock=3, rules=Rules(sacrifice=True)),
        answers=(N_("Yes"), N_("No")),
        right=1,
        reminder=N_("Count the piece that you lay, as well as those that you give up."),
        praise=N_("It takes 1 + 3 = 4 pieces, and your stock must cover them."),
    ),
))  # fmt: skip

BASICS = (CONNECT, PAY, SPEND, PASS, FOLLOW, CAPTURE, OKTO, OPENING)
ADVANCED = (FEWER_PIECES, IMMORTALS, CENTRE, SACRIFICE)
LESSONS = {lesson.key: lesson for lesson in (*BASICS, *ADVANCED)}
FIRST_GAME = NewGame(Details(app_rolls=True, computer=Colour.YELLOW, level=Level.EASY, hints=True))


def lesson_after(lesson: Lesson) -> Lesson | None:
    """None at the end of the basics and of the advanced rules, where a game comes next."""
    part = BASICS if lesson in BASICS else ADVANCED
    return next(iter(part[part.index(lesson) + 1 :]), None)
