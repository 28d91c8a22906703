"""The lessons. Each idea is shown before it is asked for, in words that a child knows.

The board is drawn either way round, so they point at marked cells, and never say "row", "column", "up" or "left".
"""

from companion.language import N_
from companion.lessons.steps import Goal, Lesson, Play, Question, SetUp, Step, table
from okto import Board, Colour, Rules

ENDS = "a1 b1 c1 d1 e1 a8 b8 c8 d8 e8"

CONNECT = Lesson("connect", N_("Join the two ends"), "2", (
    Step(
        N_("Make a path from one end to the other"),
        N_("The marked cells are the two ends of the board. Yellow's pieces join them, so yellow has won."),
        table(".r.y. .r.y. ...y. ..yy. ..y.. .ry.. .ryy. .r.y."),
        pointed=ENDS,
    ),
    Step(
        N_("Pieces join by their sides"),
        N_("The two marked pieces touch only at a corner. That does not count, so red's path is broken there."),
        table(".r..y .r..y .r..y .r... ..r.. ..r.y ..r.y ..r.y"),
        pointed="b4 c5",
    ),
    Play(
        N_("You are red. Mend your path to win."),
        N_("Your new piece must touch the die. Find the empty cell that also joins the two parts of your path."),
        table(".r..y .r..y .r..y .r... 4.r.. ..r.y ..r.y ..r.y"),
        solution="b5",
        goal=Goal.WIN,
        reminder=N_("Your path is still broken. Tap your new piece to lift it, and try another cell."),
        praise=N_("Your path goes from one end to the other, so you win."),
    ),
))  # fmt: skip

PAY = Lesson("pay", N_("Pay for cells"), "3B", (
    Step(
        N_("A die gives you points to spend"),
        N_("A cell costs one point for each dot on it. This 5 paid for two cells: 3 + 2 = 5."),
        table("....y .r..y .r5.. ..... ..... ..... ....y ....y"),
        priced="b3 b2",
    ),
    Step(
        N_("New pieces grow out from the die"),
        N_("Each one touches the die, or another piece that this die has just paid for. Older pieces do not help."),
        table(".rr.y .r..y .r7.. ..... ..... ..... ....y ....y"),
        priced="b3 b2 b1 c1",
    ),
    Play(
        N_("Spend this die's 5 points."),
        N_("Start beside the die, and choose cells whose dots add up to 5. Then press Done."),
        table("....y .r..y .r... ..... ..... ..5.. ....y ....y"),
        solution="b6 b7",
        praise=N_("Five points, all joined to the die."),
    ),
    Step(
        N_("You choose where the dice go"),
        N_("You roll two dice, and put each on an empty cell. Then each die pays for its own pieces."),
        table(".r..y .r2.y ..... ..... .r4.. ..... ....y .r..y"),
        priced="b2 b5",
    ),
    Play(
        N_("You rolled 3 and 2. Fill both marked cells to win."),
        N_("Put each die beside the marked cell that it can pay for. Then tap the marked cells."),
        table(".r..y .r..y ..... .r... .r... .r... ....y .r..y", in_hand=(3, 2)),
        pointed="b3 b7",
        solution="a3 a7 b3 b7",
        goal=Goal.WIN,
        reminder=N_("A die goes beside the cell that you want, never on it. Press Undo to move a die."),
        praise=N_("Choosing where the dice go is the heart of the game."),
    ),
))  # fmt: skip

SPEND = Lesson("spend", N_("Spend the most"), "3B", (
    Step(
        N_("A die must spend all that it can"),
        N_("This 3 could pay for a cell of 3, so it did. Taking only the marked cell, for 2, is not allowed."),
        table("..r.y ....y ..... ..... ..... .r3.. ....y ..r.y"),
        pointed="c7",
        priced="b6",
    ),
    Play(
        N_("Spend as much of this 5 as you can."),
        N_("The marked cell would help your path. But count its dots first!"),
        table("..r.y ....y ..5.. ..... ..r.. ..r.. ..r.y ..r.y"),
        pointed="c4",
        solution="c2 b3",
        praise=N_("You spent all 5 points. The marked cell spends only 4, so it was not allowed."),
    ),
    Step(
        N_("Sometimes points are left over"),
        N_("This 5 paid for a cell of 4. Nothing near it costs 1, so its last point is lost."),
        table("..r.y ..r.y ..r.. .r5.. ..... ..... ....y ....y"),
        priced="b4",
    ),
    Play(
        N_("Spend as much of this 6 as you can."),
        N_("If it cannot spend all 6 points, get as close as you can."),
        table("..r.y ..r.y ..r.. ..6.. ..... ..... ....y ....y"),
        solution="c5",
        praise=N_("4 was the most that it could spend. The other 2 points are lost: the other die never gets them."),
    ),
))  # fmt: skip

_CAN_IT_PAY = N_("Count the dots on the cells beside it. Lay a piece if you can. If not, press Pass.")
PASS = Lesson("pass", N_("When to pass"), "3B", (
    Step(
        N_("Pass only if the die can pay for nothing"),
        N_("Each marked cell costs more than 1, so this die passes. A die that can pay for a cell has to."),
        table(".r..y .r..y ..... ..... ..... ..1.. .r..y .r..y"),
        pointed="b6 d6 c5 c7",
    ),
    Play(
        N_("Can this 2 pay for a cell?"),
        _CAN_IT_PAY,
        table(".r..y .r..y ..... ..2.. ..... ..... .r..y .r..y"),
        solution="",
        may_pass=True,
        praise=N_("Every cell beside it costs more than 2, so it passes."),
    ),
    Play(
        N_("Can this 1 pay for a cell?"),
        _CAN_IT_PAY,
        table("r...y r.1.y ..... ..... ..... ..... r...y r...y"),
        solution="c1",
        may_pass=True,
        praise=N_("A die that can pay for a cell must, even for one that you do not want."),
    ),
))  # fmt: skip

FOLLOW = Lesson("follow", N_("The same dice for both"), "3C", (
    Step(
        N_("Both players use the same dice"),
        N_("Yellow rolled this 5, and paid 3 + 2. The die stays where it is, and now red uses it too."),
        table(".r..y .ry.y ..5y. ..... ..... ..... .r..y .r..y", roller=Colour.YELLOW),
        priced="c2 d3",
    ),
    Play(
        N_("Your turn. Spend as much of yellow's 5 as you can."),
        N_("You can use only the cells that are still empty."),
        table(".r..y .ry.y ..5y. ..... ..... ..... .r..y .r..y", roller=Colour.YELLOW),
        solution="c4",
        praise=N_("No 3 + 2 was left, so 4 was the most. Whoever plays second then picks up the dice, and rolls."),
    ),
    Question(
        N_("Yellow rolled and played. Then red played. Who rolls now?"),
        N_("Both players have used the dice, so they come off the board."),
        table(".r..y .ry.y ...y. ..r.. ..... ..... .r..y .r..y"),
        answers=(N_("Yellow"), N_("Red")),
        right=1,
        reminder=N_("Whoever played second picks up the dice."),
        praise=N_("You played second, so you roll. That makes two turns for you, one after the other."),
    ),
    Step(
        N_("Careful where you put the dice!"),
        N_("Red put this 4 beside the marked cell. Yellow uses it next, fills that cell, and wins."),
        table("..r.y ..r.y ..r.y ..r4. ....y ....y ..r.y ..r.y"),
        pointed="e4",
    ),
    Play(
        N_("Fill the marked cell, and do not let yellow win."),
        N_("You rolled 4 and 1, and yellow will use them after you. Keep the 4 away from yellow's gap."),
        table("..r.y ..r.y ..r.y ..... ....y ....y ..r.y ..r.y", in_hand=(4, 1)),
        pointed="c4",
        solution="b4 a5 c4",
        goal=Goal.DENY_WIN,
        must_fill="c4",
        reminder=N_("The 4 must touch the marked cell, and not yellow's gap. Press Undo to move a die."),
        praise=N_("Put the dice where they help you, and not the other player."),
    ),
))  # fmt: skip

CAPTURE = Lesson("capture", N_("Capture, and the safe cells"), "3D", (
    Step(
        N_("Whoever rolled may capture"),
        N_("To swap the other player's piece for yours, pay double. This cell has 2 dots, so capturing costs 4."),
        table("..r.y .4y.y ..r.. ..r.. ..... ..... ..r.y ..r.y"),
        doubled="c2",
    ),
    Play(
        N_("You rolled this 6. Capture a piece to win."),
        N_("The yellow piece in your way is on a cell of 3 dots. Tap it."),
        table("..r.y ..r.y .6y.. ..r.. ..r.. ..r.. ..r.y ..r.y"),
        solution="c3",
        goal=Goal.WIN,
        reminder=N_("Nobody has to capture, but here it wins. Press Undo, and tap the yellow piece in your way."),
        praise=N_("3 + 3 = 6. Yellow gets the piece back, and yours takes its place."),
    ),
    Step(
        N_("Cells with one dot are safe"),
        N_("Nobody can capture a piece on the marked cells."),
        table("..y.y ..r.y ..r.. ..r.. ..r.. ..r.. ..r.y ..r.y"),
        pointed=ENDS,
    ),
    Play(
        N_("A safe piece is in your way. Win anyway."),
        N_("Go round it. Your path may finish on any cell of that end."),
        table("..y.y 3.r.y ..r.. ..r.. ..r.. ..r.. ..r.y ..r.y"),
        solution="b2 b1",
        goal=Goal.WIN,
        reminder=N_("Lay one piece between the die and your path, and then one on the end."),
        praise=N_("A safe piece cannot be captured. And remember: only the player who rolled may capture."),
    ),
    Play(
        N_("This time yellow rolled. Spend the 4."),
        N_("You did not roll, so you may not capture."),
        table("..r.y .4y.y ..r.. ..r.. ..r.. ..... ..r.y ..r.y", roller=Colour.YELLOW),
        solution="b1 b3",
        praise=N_("You roll next, and then you may capture."),
    ),
))  # fmt: skip

OKTO = Lesson("okto", N_("OKTO: the double 8"), "3E", (
    Step(
        N_("Two 8s give you a free piece"),
        N_("That is an OKTO! The piece goes on any cell, even in place of a safe piece like the marked ones."),
        table("..r.y ..r.y ..r.. ..r.. ..r.. ..r.. .yry. yyyyy"),
        pointed="a8 b8 c8 d8 e8",
    ),
    Play(
        N_("You rolled two 8s. Win with the free piece."),
        N_("Yellow has filled a whole end. Only this piece can break in."),
        table("..r.y ..r.y ..r.. ..r.. ..r.. ..r.. .yry. yyyyy", in_hand=(8, 8)),
        solution="c8",
        goal=Goal.WIN,
        reminder=N_("Press Undo. Then tap the yellow piece between your path and the end."),
        praise=N_("If the free piece does not win, you go on to play the two 8s as usual."),
    ),
))  # fmt: skip

LINES_BOARD = Board(tuple(value * 5 for value in "111232111"))
OPENING = Lesson("opening", N_("Set up, and who starts"), "1", (
    Step(
        N_("One die says where you start"),
        N_("It showed 1, so each player took the first lane on their own side, and laid three pieces at each end."),
        table("y...r y...r y...r ..... ..... ..... y...r y...r y...r", board=LINES_BOARD),
    ),
    SetUp(
        N_("Now the die shows 2. Lay your six pieces."),
        N_("Yellow took the second lane from its side. Do the same from the other side: three pieces at each end."),
        table(".y... .y... .y... ..... ..... ..... .y... .y... .y...", board=LINES_BOARD),
        solution="d1 d2 d3 d7 d8 d9",
        praise=N_("Six pieces each. Then both players roll two dice, and the bigger total starts."),
    ),
    Question(
        N_("Red rolls 5 and 3. Yellow rolls 6 and 1. Who starts?"),
        N_("Add up each player's two dice."),
        table(".y.r. .y.r. .y.r. ..... ..... ..... .y.r. .y.r. .y.r.", board=LINES_BOARD),
        answers=(N_("Red"), N_("Yellow")),
        right=0,
        reminder=N_("Which is bigger: 5 + 3, or 6 + 1?"),
        praise=N_("8 beats 7, so red rolls first. If it is a tie, both roll again."),
    ),
))  # fmt: skip

_FEW = Rules(pieces=50)
FEWER_PIECES = Lesson("fewer_pieces", N_("Fewer pieces"), "A1", (
    Step(
        N_("Do not run out of pieces"),
        N_("Your stock is the pieces that you have left. If it runs out, you lose. You can start with as few as 50."),
        table("r...y r...y r.... ..... ..... ..... r...y r...y", stock=2, rules=_FEW),
        shows_stock=True,
    ),
    Play(
        N_("Spend this 3, and keep a piece in your stock."),
        N_("You have only 2 pieces left."),
        table("r...y r.3.y r.... ..... ..... ..... r...y r...y", stock=2, rules=_FEW),
        shows_stock=True,
        solution="c3",
        reminder=N_("That was your last piece, so you would lose. Spend the 3 points on just one cell."),
        praise=N_("Cells with many dots save pieces. Joining the ends with your very last piece still wins."),
    ),
))  # fmt: skip

IMMORTALS = Lesson("immortals", N_("Immortal pieces"), "A2", (
    Step(
        N_("An immortal is two pieces, one on the other"),
        N_("Nothing can remove it, not even an OKTO. It costs no extra points, and you may make eight in a game."),
        table("..r.y ....y ..R.. ..r.. ..... ..... ....y ....y", rules=Rules(immortals=8)),
        pointed="c3",
    ),
    Play(
        N_("Lay an immortal piece with this 2."),
        N_("First press Immortal. Then tap the marked cell."),
        table("..r.y .2..y ..r.. ..r.. ..... ..... ....y ....y", rules=Rules(immortals=8)),
        pointed="c2",
        shows_stock=True,
        solution="* c2",
        goal=Goal.STACK,
        reminder=N_("That is a plain piece. Press Undo, then Immortal, and then tap the cell."),
        praise=N_("It took two pieces from your stock. A piece can become immortal only as you lay it."),
    ),
))  # fmt: skip

CENTRE = Lesson("centre", N_("Start in the centre"), "A3", (
    Step(
        N_("With this rule, you start in the middle"),
        N_("Each player lays just two pieces, on cells with 4 dots. They touch, and point at the two ends."),
        table("..... ..... ..... .y... .y... ..... ..... .....", rules=Rules(start="centre")),
        pointed="b4 b5",
    ),
    SetUp(
        N_("Lay your two starting pieces."),
        N_("Choose two touching cells with 4 dots, lined up the same way as yellow's."),
        table("..... ..... ..... .y... .y... ..... ..... .....", rules=Rules(start="centre")),
        solution="d4 d5",
        praise=N_("Both paths now grow from the middle toward the ends."),
    ),
))  # fmt: skip

_SACRIFICE = Rules(sacrifice=True)
SACRIFICE = Lesson("sacrifice", N_("Sacrifice"), "A4", (
    Step(
        N_("With this rule, a capture costs pieces too"),
        N_("You lay your piece as usual. Then you throw away one more from your stock for each dot on that cell."),
        table("..r.y .4y.y ..r.. ..r.. ..... ..... ....y ....y", stock=10, rules=_SACRIFICE),
        pointed="c2",
        shows_stock=True,
    ),
    Play(
        N_("Capture the marked piece, and watch your stock."),
        N_("You have 10 pieces, and that cell has 2 dots."),
        table("..r.y .4y.y ..r.. ..r.. ..... ..... ....y ....y", stock=10, rules=_SACRIFICE),
        pointed="c2",
        shows_stock=True,
        solution="c2",
        must_fill="c2",
        reminder=N_("Press Undo, and tap the marked yellow piece."),
        praise=N_("You laid 1 piece and threw away 2, so you have 7 left."),
    ),
    Question(
        N_("You have 3 pieces. Can you capture on this cell of 3 dots?"),
        N_("The 6 has enough points. But count the pieces too."),
        table("..r.y ..r.y .6y.. ..r.. ..... ..... ....y ....y", stock=3, rules=_SACRIFICE),
        pointed="c3",
        shows_stock=True,
        answers=(N_("Yes"), N_("No")),
        right=1,
        reminder=N_("Count the piece that you lay, as well as those that you throw away."),
        praise=N_("You would need 1 + 3 = 4 pieces, and you have only 3."),
    ),
))  # fmt: skip

BASICS = (CONNECT, PAY, SPEND, PASS, FOLLOW, CAPTURE, OKTO, OPENING)
ADVANCED = (FEWER_PIECES, IMMORTALS, CENTRE, SACRIFICE)
LESSONS = {lesson.key: lesson for lesson in (*BASICS, *ADVANCED)}


def lesson_after(lesson: Lesson) -> Lesson | None:
    """None at the end of the basics and of the advanced rules, where a game comes next."""
    part = BASICS if lesson in BASICS else ADVANCED
    return next(iter(part[part.index(lesson) + 1 :]), None)
