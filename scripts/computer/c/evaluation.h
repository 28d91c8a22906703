// okto.computer's evaluation once more, for speed, and with its gradient. A test holds the two to the same answers.
#pragma once
#include <math.h>
#include <string.h>

#include "cells.h"

// CHANNELS and HIDDEN come from the compiler's command line.
enum { LANES = 8, DISTANCES = 2 * CHANNELS, INPUTS = DISTANCES + 10, MOST_ROWS_BOUGHT = 6 };
static const float WON = 50, NO_PATHS = 1e-35;

typedef float Paths __attribute__((vector_size(4 * LANES), aligned(4)));  // one lane a channel
typedef Paths Row[COLUMNS][2];                                            // by column and side

// A pattern has two bits a cell: 0 free, 1 the follower's, 2 the roller's, 3 off the board.
// A cell's odds against a path are the product of its cross's and its four corners'.
typedef struct {
    Paths cross[4][1024][2];     // by value, pattern and side
    Paths corner[4][2][256][2];  // by value, left or right, pattern and side
    float hidden[INPUTS][HIDDEN];
    float outcomes[2][INPUTS + HIDDEN];
} Network;

typedef struct {
    int value, cross, corners[4];
} Patterns;

typedef struct {
    float inputs[INPUTS + HIDDEN], distances[DISTANCES], totals[DISTANCES];
    float win, loss;  // as odds against a jam
} Verdict;

// A table with the paths summed from both ends, so that a table near it costs only the rows that differ.
typedef struct {
    const Board* board;
    const Network* network;
    Table table;
    Row weights[ROWS], from_top[ROWS], from_bottom[ROWS];  // the sums are of the rows before, and from, each index
    Verdict verdict;
} Prospect;

static inline uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 4) & 0x0f0f;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
}

static inline uint32_t row_pattern(const Board* board, const Table* table, int row) {
    if (row < 0 || row >= board->rows) return ~0u;
    uint32_t holders = spread(table->pieces[FOLLOWER][row]) | spread(table->pieces[ROLLER][row]) << 1;
    return (holders | ~0u << 2 * board->columns) << 2 | 3;
}

static inline void three_rows(const Board* board, const Table* table, int row, uint32_t rows[3]) {
    for (int each = 0; each < 3; each++) rows[each] = row_pattern(board, table, row + each - 1);
}

static inline Patterns patterns_at(const Board* board, const uint32_t rows[3], int row, int column) {
    int above = rows[0] >> 2 * column & 63, level = rows[1] >> 2 * column & 63, below = rows[2] >> 2 * column & 63;
    int left = (level & 15) << 4, right = level >> 2 << 4;
    return (Patterns){
        board->value[8 * row + column] - 1,
        level | (above & 12) << 4 | (below & 12) << 6,
        {left | (above & 15), right | above >> 2, left | (below & 15), right | below >> 2},
    };
}

static inline Paths weight(const Network* network, const Patterns* at, int side) {
    Paths odds = network->cross[at->value][at->cross][side];
    for (int each = 0; each < 4; each++) odds *= network->corner[at->value][each % 2][at->corners[each]][side];
    return 1 / (1 + odds);
}

static void row_weights(const Board* board, const Network* network, const Table* table, int row, Row weights) {
    uint32_t rows[3];
    three_rows(board, table, row, rows);
    for (int column = 0; column < board->columns; column++) {
        Patterns at = patterns_at(board, rows, row, column);
        for (int side = 0; side < 2; side++) weights[column][side] = weight(network, &at, side);
    }
}

// The paths that arrive at each cell, straight in or along the row from the left; and the same from the right.
static inline void sweep(int columns, const Row entering, const Row weights, Row from_left, Row from_right) {
    Paths left[2] = {0}, right[2] = {0};
    for (int column = 0, mirrored = columns - 1; column < columns; column++, mirrored--)
        for (int side = 0; side < 2; side++) {
            from_left[column][side] = left[side] + entering[column][side];
            left[side] = from_left[column][side] * weights[column][side];
            from_right[mirrored][side] = right[side] + entering[mirrored][side];
            right[side] = from_right[mirrored][side] * weights[mirrored][side];
        }
}

static inline void cross_row(int columns, const Row entering, const Row weights, Row leaving) {
    Row from_left, from_right;
    sweep(columns, entering, weights, from_left, from_right);
    for (int column = 0; column < columns; column++)
        for (int side = 0; side < 2; side++)
            leaving[column][side] =
                (from_left[column][side] + from_right[column][side] - entering[column][side]) * weights[column][side];
}

// For each face, the cells that one chain can reach from this end or from the pieces that are joined to it.
static void bought(Cells own, Cells end, const Cells priced[FACES + 1], Cells chains[FACES + 1]) {
    Cells rims[FACES + 1] = {end | around(flood(end, own))};
    chains[0] = NO_CELLS;
    for (int face = 1; face <= FACES; face++) {
        chains[face] = chains[face - 1];
        for (int price = 1; price <= face; price++) chains[face] |= rims[face - price] & priced[price];
        rims[face] = rims[0] | around(chains[face]);
    }
}

// okto.computer.threats.winning_share. It sets a bit for each winning roll: 8 * (first - 1) + second - 1.
static uint64_t winning_rolls(const Board* board, const Table* table, int side) {
    Cells own = table->pieces[side], free = free_cells(board, table), beside_a_die = around(free);
    Cells prey = mortals(board, table, !side) & beside_a_die;
    if (empty_rows(board, own) > MOST_ROWS_BOUGHT) return 0;
    Cells priced[FACES + 1] = {0}, from_first[FACES + 1], from_last[FACES + 1];
    for (int value = 1; value <= 4; value++) {
        priced[value] |= free & beside_a_die & board->worth[value];
        priced[2 * value] |= prey & board->worth[value];
    }
    bought(own, board->first_row, priced, from_first);
    bought(own, board->last_row, priced, from_last);
    if (!connects(board, own | from_first[FACES] | from_last[FACES])) return 0;
    uint64_t rolls = 0;
    for (int first = 1, least = FACES + 1; first <= FACES; first++) {
        while (least > 1 && connects(board, own | from_first[first] | from_last[least - 1])) least--;
        for (int second = least; second <= FACES; second++)
            rolls |= 1ull << (8 * first + second - 9) | 1ull << (8 * second + first - 9);
    }
    return rolls;
}

static void other_inputs(const Board* board, const Table* table, const float weakness[2], float* inputs) {
    Cells free = free_cells(board, table);
    float playable = count(free & around(free));
    for (int side = 0; side < 2; side++) {
        float discs = table->stock[side];
        inputs[side] = -logf(1 - 0.95f * __builtin_popcountll(winning_rolls(board, table, side)) / 64);
        inputs[2 + side] = logf((discs + 1) / (discs + 1 + playable));
        inputs[4 + side] = 4 / (discs + 3);
        inputs[6 + side] = weakness[side];
    }
    inputs[8] = logf((playable + 4) / 40);
    inputs[9] = 1;
}

// Joins the paths that meet between two rows, and runs the network.
static void judge(const Prospect* near, const Table* table, const Row above, const Row below, Verdict* verdict) {
    const Network* network = near->network;
    float *inputs = verdict->inputs, sums[HIDDEN] = {0}, logits[2] = {0};
    for (int side = 0; side < 2; side++) {
        Paths total = {0};
        for (int column = 0; column < near->board->columns; column++)
            total += above[column][side] * below[column][side];
        for (int lane = 0; lane < CHANNELS; lane++) verdict->totals[CHANNELS * side + lane] = total[lane] + NO_PATHS;
    }
    for (int each = 0; each < DISTANCES; each++) verdict->distances[each] = -logf(verdict->totals[each]);
    for (int each = 0; each < DISTANCES; each++) inputs[each] = asinhf(verdict->distances[each] / 2);
    other_inputs(near->board, table, near->table.weakness, inputs + DISTANCES);
    for (int input = 0; input < INPUTS; input++)
        for (int unit = 0; unit < HIDDEN; unit++) sums[unit] += network->hidden[input][unit] * inputs[input];
    for (int unit = 0; unit < HIDDEN; unit++) inputs[INPUTS + unit] = tanhf(sums[unit]);
    for (int outcome = 0; outcome < 2; outcome++)
        for (int each = 0; each < INPUTS + HIDDEN; each++)
            logits[outcome] += network->outcomes[outcome][each] * inputs[each];
    verdict->win = expf(fminf(logits[0], WON));
    verdict->loss = expf(fminf(logits[1], WON));
}

static inline float log_odds(const Verdict* verdict) { return logf((verdict->win + 0.5f) / (verdict->loss + 0.5f)); }

static void look(Prospect* prospect, const Board* board, const Network* network, const Table* table) {
    int rows = board->rows, columns = board->columns;
    prospect->board = board, prospect->network = network, prospect->table = *table;
    for (int column = 0; column < columns; column++)
        for (int side = 0; side < 2; side++)
            prospect->from_top[0][column][side] = prospect->from_bottom[rows][column][side] = (Paths){0} + 1;
    for (int row = 0; row < rows; row++) row_weights(board, network, table, row, prospect->weights[row]);
    for (int down = 0, up = rows - 1; down < rows; down++, up--) {
        cross_row(columns, prospect->from_top[down], prospect->weights[down], prospect->from_top[down + 1]);
        cross_row(columns, prospect->from_bottom[up + 1], prospect->weights[up], prospect->from_bottom[up]);
    }
    judge(prospect, table, prospect->from_top[0], prospect->from_bottom[0], &prospect->verdict);
}

static void look_near(const Prospect* near, const Table* table, Verdict* verdict) {
    const Board* board = near->board;
    int changed[CELLS];
    int found = list((table->pieces[0] ^ near->table.pieces[0]) | (table->pieces[1] ^ near->table.pieces[1]), changed);
    int first = found && changed[0] >= 8 ? changed[0] / 8 - 1 : 0, end = found ? changed[found - 1] / 8 + 2 : 0;
    if (end > board->rows) end = board->rows;
    Row paths, weights;
    memcpy(paths, near->from_top[first], sizeof paths);
    for (int row = first; row < end; row++) {
        row_weights(board, near->network, table, row, weights);
        cross_row(board->columns, paths, weights, paths);
    }
    judge(near, table, paths, near->from_bottom[end], verdict);
}

// The share of all paths that crosses each cell of a row, for each unit of that cell's weight.
static void shares(const Prospect* prospect, int row, Row found) {
    int columns = prospect->board->columns;
    const Row *above = &prospect->from_top[row], *below = &prospect->from_bottom[row + 1];
    Row above_left, above_right, below_left, below_right;
    sweep(columns, *above, prospect->weights[row], above_left, above_right);
    sweep(columns, *below, prospect->weights[row], below_left, below_right);
    for (int side = 0; side < 2; side++) {
        Paths per_path = {0};
        for (int lane = 0; lane < CHANNELS; lane++)
            per_path[lane] = 1 / prospect->verdict.totals[CHANNELS * side + lane];
        for (int c = 0; c < columns; c++)
            found[c][side] =
                per_path * (above_left[c][side] * below_right[c][side] + above_right[c][side] * below_left[c][side] -
                            (*above)[c][side] * (*below)[c][side]);
    }
}

// From the slopes of something by the two logits to its slopes by the distances. `gradient` may be null.
static void pass_back(const Prospect* prospect, const float by_logit[2], Paths by_distance[2], Network* gradient) {
    const Network* network = prospect->network;
    const float* inputs = prospect->verdict.inputs;
    float by_input[INPUTS + HIDDEN], by_sum[HIDDEN];
    for (int each = 0; each < INPUTS + HIDDEN; each++)
        by_input[each] = by_logit[0] * network->outcomes[0][each] + by_logit[1] * network->outcomes[1][each];
    for (int unit = 0; unit < HIDDEN; unit++)
        by_sum[unit] = by_input[INPUTS + unit] * (1 - inputs[INPUTS + unit] * inputs[INPUTS + unit]);
    by_distance[0] = by_distance[1] = (Paths){0};
    for (int each = 0; each < DISTANCES; each++) {
        float distance = prospect->verdict.distances[each], slope = by_input[each];
        for (int unit = 0; unit < HIDDEN; unit++) slope += by_sum[unit] * network->hidden[each][unit];
        by_distance[each / CHANNELS][each % CHANNELS] = slope / sqrtf(4 + distance * distance);
    }
    if (!gradient) return;
    for (int outcome = 0; outcome < 2; outcome++)
        for (int each = 0; each < INPUTS + HIDDEN; each++)
            gradient->outcomes[outcome][each] += by_logit[outcome] * inputs[each];
    for (int input = 0; input < INPUTS; input++)
        for (int unit = 0; unit < HIDDEN; unit++) gradient->hidden[input][unit] += by_sum[unit] * inputs[input];
}

// Adds the slopes by every number of the network; for crosses and corners, by the logarithms of their odds.
static void add_gradient(const Prospect* prospect, const float by_logit[2], Network* gradient) {
    const Board* board = prospect->board;
    Paths by_distance[2];
    pass_back(prospect, by_logit, by_distance, gradient);
    for (int row = 0; row < board->rows; row++) {
        Row share;
        uint32_t rows[3];
        shares(prospect, row, share);
        three_rows(board, &prospect->table, row, rows);
        for (int column = 0; column < board->columns; column++) {
            Patterns at = patterns_at(board, rows, row, column);
            for (int side = 0; side < 2; side++) {
                Paths open = prospect->weights[row][column][side];
                Paths slope = share[column][side] * open * (1 - open) * by_distance[side];
                gradient->cross[at.value][at.cross][side] += slope;
                for (int each = 0; each < 4; each++)
                    gradient->corner[at.value][each % 2][at.corners[each]][side] += slope;
            }
        }
    }
}
