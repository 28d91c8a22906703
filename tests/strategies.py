from hypothesis import strategies as st

from okto import Board, Colour, Die, Position, Rules, Stock

rules = st.builds(
    Rules,
    pieces=st.just(100),
    immortals=st.sampled_from([0, 8]),
    sacrifice=st.booleans(),
    reach=st.sampled_from(["connected", "straight"]),
    capture=st.sampled_from(["optional", "forced"]),
    ties=st.sampled_from(["any", "most_cells"]),
)


def grids(marks, rows, columns):
    cells = st.lists(st.sampled_from(marks), min_size=columns, max_size=columns).map("".join)
    return st.lists(cells, min_size=rows, max_size=rows).map(tuple)


@st.composite
def boards(draw, most=32):
    return Board(draw(grids("1234", draw(st.integers(3, most)), draw(st.integers(3, most)))))


@st.composite
def positions(draw):
    """Small enough for brute force, and ready for a turn."""
    board = draw(boards(most=4))
    pieces = draw(grids(".....rryyY", *board.shape))
    cells = draw(st.lists(st.sampled_from(list(board.cells())), min_size=2, max_size=2, unique=True))
    pieces = ["".join("." if (r, c) in cells else mark for c, mark in enumerate(row)) for r, row in enumerate(pieces)]
    faces = draw(st.one_of(st.tuples(st.integers(1, 8), st.integers(1, 8)), st.sampled_from([(8, 8), (4, 6), (3, 5)])))
    held = st.sampled_from([60, 60, 1, 2, 3, 4, 6])
    return Position.of(
        board,
        pieces,
        dice=list(map(Die, cells, faces)),
        roller=draw(st.sampled_from(Colour)),
        mover=draw(st.sampled_from(Colour)),
        stock=Stock(draw(held), draw(held)),
        rules=draw(rules),
    )


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["cell", "value", "red", "pieces", "x"]), inner, max_size=3)
    ),
    max_leaves=8,
)
