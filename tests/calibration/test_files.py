import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.files import decode_text, parse_document, read_text
from okto import OktoError
from okto.format import board_from_dict
from tests.strategies import boards

VALUES = ("1111", "2342", "4321", "1111")


def read(data):
    return board_from_dict(parse_document(decode_text(data.encode() if isinstance(data, str) else data))).values


@given(
    boards(most=9),
    st.sampled_from(["", " ", ",", ", ", ";", "\t", "|", "json", "lists"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    st.sampled_from(["", "Tabuleiro do João, 2013\n\n"]),
)
def test_a_board_reads_back_however_it_was_typed(board, separator, ending, encoding, title):
    if separator in ("json", "lists"):
        text = json.dumps(
            {"values": [list(map(int, row)) if separator == "lists" else row for row in board.values]}, indent=1
        )
    else:
        text = title + "\n".join(map(separator.join, board.values))
    assert read(text.replace("\n", ending).encode(encoding)) == board.values


@pytest.mark.parametrize(
    "text",
    [
        "My board;;;\n;;;\n1;1;1;1\n2;3;4;2\n;;;\n4;3;2;1\n1;1;1;1\n;;;\n",
        'sep=,\n"1","1","1","1"\n"2","3","4","2"\n"4","3","2","1"\n"1","1","1","1"\n',
        ",1,1,1,1,\n,2,3,4,2,\n,4,3,2,1,\n,1,1,1,1,\n",
        ",a,b,c,d\n1,1,1,1,1\n2,2,3,4,2\n3,4,3,2,1\n4,1,1,1,1\n",
        "1,0;1,0;1,0;1,0\n2,0;3,0;4,0;2,0\n4,0;3,0;2,0;1,0\n1,0;1,0;1,0;1,0\n",
        "# ends first\n1111\n2342\n4321\n1111\n",
        '```json\n// mine\n{"values": [1111, 2342, 4321, 1111]}\n```',
        "[[1,1,1,1],[2,3,4,2],[4,3,2,1],[1,1,1,1]]",
    ],
)
def test_what_spreadsheets_and_people_write(text):
    assert read(text) == VALUES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Title\n1,1,1\n2,5,2\n1,1,1", "row 3, column 2: '5'"),
        ("#N/A,1,1\n2,2,2\n3,3,3\n1,1,1", "row 1, column 1"),
        ("1,1,1\n2,,2\n1,1,1", "row 2, column 2"),
        ("111\n2222\n111", "row 2, column 4"),
        ("111\n2x2\n111", "row 2, column 2: 'x'"),
        ("1111\n2222\n3333\nllll", "row 4, column 1"),
        ("x,1,x\n2,2,2\n3,3,3\n1,1,1", "row 1, column 1"),
        ('{"values": ["111",', "line 1, column 19"),
        ("[" * 100_000, "nested"),
        ("[" * 30 + "]" * 30, "nested"),
        (b"", "empty"),
        (b"PK\x03\x04\0\0", "save it as CSV"),
        ("Dear all,\nsee you on Friday.", "not a board"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_an_error_names_the_place(data, cause):
    with pytest.raises(OktoError, match=cause):
        read(data)


@given(st.binary(max_size=40) | st.text('1234 ,;\t\n\r"a5.{[|', max_size=60).map(str.encode))
def test_any_bytes_give_a_board_or_our_own_error(data):
    try:
        assert set("".join(read(data))) <= set("1234")
    except OktoError as error:
        assert "\n" not in str(error)


def test_a_file_over_the_limit_is_refused(write):
    with pytest.raises(OktoError, match="10 MB"):
        read_text(write(b" " * 10_000_001))
