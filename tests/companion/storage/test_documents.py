import json
import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from calibration.typed import ends_first
from companion.storage.documents import parse_document
from companion.storage.text_files import decode_text, read_text
from okto import OktoError
from okto.format import board_from_dict
from tests.strategies import boards

VALUES = ("1111", "2342", "4321", "1111")


def read(data):
    return board_from_dict(parse_document(decode_text(data.encode() if isinstance(data, str) else data))).values


def could_be_labels(rows):
    return bool({rows[0], rows[-1], "".join(row[0] for row in rows)} & {"123", "1234", "321", "4321"})


@given(
    boards(most=9),
    st.sampled_from(["", " ", ",", ", ", ";", "\t", "|", "json", "lists"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    st.sampled_from(["", "Tabuleiro do João, 2013\n\n", "AÇÃO\n"]),
)
def test_a_board_reads_back_however_it_was_typed(board, separator, ending, encoding, title):
    if separator in ("json", "lists"):
        text = json.dumps(
            {"values": [list(map(int, row)) if separator == "lists" else row for row in board.values]}, indent=1
        )
    else:
        assume(not could_be_labels(board.values) and ends_first(board) == board)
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
        "1111 # far end\n2342\n4321\n1111 // red's end",
        "1111 (start)\n2342 - 2 rows to go\n4321\n1111 <- my side",
        "1,1,1,1,far end\n2,3,4,2,\n4,3,2,1,\n1,1,1,1,near end",
        "1, 1, 1, 1 (start)\n2, 3, 4, 2\n4, 3, 2, 1\n1, 1, 1, 1",
        "4 x 4\n1111\n2342\n4321\n1111\nSaved 2024-03-12 11:24",
        "Board 2, 4x4\n2024 edition\n1111\n2342\n4321\n1111",
        "1. 1111\n2. 2342\n3. 4321\n4. 1111",
        "Row 1: 1 1 1 1\nRow 2: 2 3 4 2\nRow 3: 4 3 2 1\nRow 4: 1 1 1 1",
        "  abcd\n4 1111\n3 2342\n2 4321\n1 1111",
        "- 1111\n- 2342\n- 4321\n- 1111",
        ",1,2,3,4\nA,1,1,1,1\nB,2,3,4,2\nC,4,3,2,1\nD,1,1,1,1",
        ",0,1,2,3\n0,1,1,1,1\n1,2,3,4,2\n2,4,3,2,1\n3,1,1,1,1",
        "| a | b | c | d |\n|---|---|---|---|\n| 1 | 1 | 1 | 1 |\n|2|3|4|2|\n|4|3|2|1|\n|1|1|1|1|",
        "[[1,1,1,1],[2,3,4,2],[4,3,2,1],[1,1,1,1]]",
    ],
)
def test_what_spreadsheets_and_people_write(text):
    assert read(text) == VALUES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Title\n1,1,1\n2,5,2\n1,1,1", "line 3, column 2: '5'"),
        ("#N/A,1,1\n2,2,2\n3,3,3\n1,1,1", "line 1, column 1"),
        ("1,1,1\n2,,2\n1,1,1", "line 2, column 2"),
        ("111\n2222\n111", "line 2: this row has 4"),
        ("111\n2x2\n111", "line 2, column 2: 'x'"),
        ("1111\n2222\n3333\nllll", "line 4"),
        ("x,1,x\n2,2,2\n3,3,3\n1,1,1", "line 1"),
        ("1,2,3,4\n1,1,1,1\n2,2,2,2\n1,1,1,1", "line 1: .* column numbers or a row"),
        ("1,1,1,1\n2,2,2,2\n3,1,1,1", "row numbers or values"),
        ("far end 1111\n2222\n3333\n1111", "line 1: .* may be a row"),
        ("1111\n2222\n3333\n11 11", "line 4"),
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


@given(
    boards(most=7),
    st.sampled_from(["", " ", ",", ";", "\t"]),
    st.sampled_from([0, 1, -1]),
    st.sampled_from(["", "top ", "Top: ", "a ", "> ", "(", "*", "7. "]),
    st.sampled_from(["", " # end", " (my end)", " end", ",end", "!", " ?", " - start", ".", "x", "end", " 2013"]),
)
def test_a_row_with_a_note_is_read_or_refused_with_its_line_and_never_lost(board, separator, index, before, after):
    assume(not could_be_labels(board.values) and ends_first(board) == board)
    lines = [separator.join(row) for row in board.values]
    lines[index] = before + lines[index] + after
    try:
        assert read("\n".join(lines)) == board.values
    except OktoError as error:
        assert re.match(rf"line {index % len(lines) + 1}\b|a board has 3 to 32", str(error))


@pytest.mark.parametrize("name", ["Mesa da vovó", "AÇÃO", "feijão ☕", "日本の碁石", "Доска", "d’Ávila", "8×20"])
def test_a_name_in_a_set_file_reads_back(name):
    text = json.dumps({"version": 1, "values": VALUES, "name": name}, indent=1, ensure_ascii=False)
    assert decode_text(text.encode()) == text


def test_whole_numbers_may_be_written_with_a_point(okto, write):
    text = '{"version": 1.0, "values": [[1.0, 1.0, 1.0], [2.0, 3.0, 4.0], [1.0, 1.0, 1.0]], "rules": {"pieces": 50.0}}'
    shown = okto("show", write(text), "--json").one
    assert (shown["values"], shown["stock"]["red"]) == (["111", "234", "111"], 50)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("11123432111 " * 5, " ".join(value * 5 for value in "11123432111")),
        ("1231 1441 1221", "111 242 243 111"),  # turned, and not mirrored
        ("11111 12321 11111", "111 121 131 121 111"),
        ("111 121 131 121 111", "111 121 131 121 111"),
        ("111111 223222 111111", "111111 223222 111111"),
    ],
)
def test_a_board_typed_on_its_side_is_turned(typed, values):
    assert read("\n".join(typed.split())) == tuple(values.split())


@pytest.mark.parametrize(
    ("text", "english", "portuguese"),
    [
        ('{"values": ["111",', "ends too soon", "termina cedo"),
        ('{"values": ["111", "222", "111",]}', "comma has nothing", "vírgula"),
        ('{"values": ["111" "222"]}', "comma or a closing", "vírgula"),
        ('{"values" ["111"]}', "colon", "dois-pontos"),
        ("{'values': []}", "straight double", "aspas duplas"),
        ('{"roller": red}', "straight double", "aspas duplas"),
        ('{"values": ["111,\n"222"]}', "closing quotation", "aspas"),
        ('{"name": "C:\\mesa"}', "backslash", "barra"),
        ('{"values": []}}', "more text", "mais texto"),
        ('{"values": ]', "']' does not belong", "']' não cabe"),
    ],
)
def test_bad_json_is_explained_in_our_own_words(okto, write, text, english, portuguese):
    assert okto("show", write(text)).refused(english)
    assert okto("show", write(text), "--lang", "pt").refused(portuguese)
