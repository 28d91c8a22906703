// Sets of cells, one byte a row, on boards of up to 8 columns and 30 rows. A cell's number is 8 * row + column.
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { FOLLOWER, ROLLER, NOBODY = -1 };  // the two sides in this round; the follower rolls next
enum { COLUMNS = 8, ROWS = 32, CELLS = COLUMNS * ROWS, FACES = 8 };

typedef uint8_t Cells __attribute__((vector_size(ROWS), aligned(1)));
typedef uint64_t Words __attribute__((vector_size(ROWS)));

typedef struct {
    int rows, columns, sacrifice;
    uint8_t value[CELLS];
    Cells all, worth[5], first_row, last_row;
} Board;

typedef struct {
    Cells pieces[2];
    int stock[2];
    float weakness[2];
} Table;

static const Cells NO_CELLS;
static const Cells ROW_NUMBERS = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                  16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

static inline bool any(Cells cells) {
    Words words = (Words)cells;
    return words[0] | words[1] | words[2] | words[3];
}

static inline int count(Cells cells) {
    int found = 0;
    for (int word = 0; word < 4; word++) found += __builtin_popcountll(((Words)cells)[word]);
    return found;
}

static inline Cells only(int cell) { return (Cells)(ROW_NUMBERS == (uint8_t)(cell / 8)) & (uint8_t)(1 << cell % 8); }

static inline bool has(Cells cells, int cell) { return cells[cell / 8] >> cell % 8 & 1; }

static inline int neighbours(int cell, int near[4]) {
    int found = 0;
    if (cell >= COLUMNS) near[found++] = cell - COLUMNS;
    if (cell % COLUMNS) near[found++] = cell - 1;
    if (cell % COLUMNS < COLUMNS - 1) near[found++] = cell + 1;
    near[found++] = cell + COLUMNS;
    return found;
}

// Writes the cells' numbers in order, and returns how many there are.
static inline int list(Cells cells, int* numbers) {
    int found = 0;
    for (int word = 0; word < 4; word++)
        for (uint64_t bits = ((Words)cells)[word]; bits; bits &= bits - 1)
            numbers[found++] = 64 * word + __builtin_ctzll(bits);
    return found;
}

// The rows turn round, which does no harm while the last two stay empty.
static inline Cells around(Cells cells) {
    return cells << 1 | cells >> 1 | __builtin_shuffle(cells, ROW_NUMBERS + 1) |
           __builtin_shuffle(cells, ROW_NUMBERS - 1);
}

static inline Cells flood(Cells start, Cells within) {
    Cells reached = start & within, before;
    do {
        before = reached;
        reached |= around(reached) & within;
        reached |= around(reached) & within;
    } while (any(reached ^ before));
    return reached;
}

static inline int empty_rows(const Board* board, Cells cells) { return board->rows - count((Cells)(cells != 0) & 1); }

static inline bool connects(const Board* board, Cells cells) {
    return !empty_rows(board, cells) && any(flood(board->first_row, cells) & board->last_row);
}

static inline int points(const Board* board, Cells cells) {
    int sum = 0;
    for (int value = 1; value <= 4; value++) sum += value * count(cells & board->worth[value]);
    return sum;
}

static inline Cells free_cells(const Board* board, const Table* table) {
    return board->all & ~table->pieces[FOLLOWER] & ~table->pieces[ROLLER];
}

static inline Cells mortals(const Board* board, const Table* table, int side) {
    return table->pieces[side] & ~board->worth[1];
}

// The table once `side` has filled `cells`.
static inline Table after(const Board* board, Table table, int side, Cells cells) {
    Cells captured = cells & table.pieces[!side];
    table.pieces[side] |= cells;
    table.pieces[!side] ^= captured;
    table.stock[side] -= count(cells) + (board->sacrifice ? points(board, captured) : 0);
    table.stock[!side] += count(captured);
    return table;
}

static inline int winner(const Board* board, const Table* table) {
    for (int side = ROLLER; side >= FOLLOWER; side--) {
        if (connects(board, table->pieces[side])) return side;
        if (table->stock[side] <= 0) return !side;
    }
    return NOBODY;
}
