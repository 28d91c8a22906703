// A quick player for self-play. Like okto.computer.planner, it shortlists by each cell's gain and then evaluates.
#pragma once
#include <stdlib.h>

#include "evaluation.h"
#include "groups.h"

enum { MOST_GROUPS = 8 };
static const float HEEDLESS = 1.5, OWN_SLOPE = 0.05;

typedef struct {
    const Network* network;
    int stands, placements, replies;  // as in okto.computer.levels.Breadth
    float hope;                       // how much weaker than it is the player takes its opponent to be
} Player;

typedef struct {
    int value, origin;
    Cells cells, answer;  // the roller's placement, and the one expected of the follower
    float score;
} Play;

// What one side makes of a table.
typedef struct {
    Prospect prospect;
    int side;
    float blur;
    bool heedless;
    float gains[2][CELLS];
} Outlook;

// Close to a normal distribution.
static float noise(float spread) { return spread ? spread * 2 * (drand48() + drand48() + drand48() - 1.5f) : 0; }

// About how much each side gains by taking each cell, from the share of the paths that cross it.
static void weigh_cells(Outlook* outlook) {
    const Prospect* prospect = &outlook->prospect;
    const Board* board = prospect->board;
    float win = prospect->verdict.win, loss = prospect->verdict.loss;
    Paths by_distance[2];
    pass_back(prospect, (float[]){win / (win + 0.5f), -loss / (loss + 0.5f)}, by_distance, NULL);
    if (outlook->heedless) {
        by_distance[outlook->side] = (Paths){0} + (outlook->side == FOLLOWER ? -OWN_SLOPE : OWN_SLOPE);
        by_distance[!outlook->side] = (Paths){0};
    }
    for (int row = 0; row < board->rows; row++) {
        Row share;
        uint32_t rows[3];
        shares(prospect, row, share);
        three_rows(board, &prospect->table, row, rows);
        for (int column = 0; column < board->columns; column++) {
            int shift = 2 * column + 2, holder = rows[1] >> shift & 3;
            for (int taker = 0; taker < 2; taker++) {
                float gain = 0;
                if (holder == 0 || (holder == 1 && taker == ROLLER)) {
                    uint32_t taken[3] = {rows[0], (rows[1] & ~(3u << shift)) | (1u + taker) << shift, rows[2]};
                    Patterns at = patterns_at(board, taken, row, column);
                    for (int side = 0; side < 2; side++) {
                        Paths change = weight(prospect->network, &at, side) - prospect->weights[row][column][side];
                        Paths ratio = 1 + share[column][side] * change;
                        for (int lane = 0; lane < LANES; lane++)
                            gain -= by_distance[side][lane] * logf(fmaxf(ratio[lane], 0.01f));
                    }
                }
                outlook->gains[taker][8 * row + column] = taker == FOLLOWER ? gain : -gain;
            }
        }
    }
}

static void consider(Outlook* outlook, const Board* board, const Player* player, const Table* table, int side) {
    float weakness = table->weakness[side];
    outlook->side = side;
    outlook->heedless = weakness >= HEEDLESS;
    outlook->blur = outlook->heedless ? 0.02f : 0.4f * weakness * weakness;
    Table hoped = *table;
    hoped.weakness[!side] += player->hope;
    look(&outlook->prospect, board, player->network, &hoped);
    weigh_cells(outlook);
}

// The score of a table near the outlook's, for the outlook's side.
static float score(const Outlook* outlook, const Table* table) {
    int won = winner(outlook->prospect.board, table);
    if (won != NOBODY) return won == outlook->side ? WON : -WON;
    Verdict verdict;
    look_near(&outlook->prospect, table, &verdict);
    if (!outlook->heedless) return outlook->side == FOLLOWER ? log_odds(&verdict) : -log_odds(&verdict);
    float sum = 0;
    for (int lane = 0; lane < CHANNELS; lane++) sum -= OWN_SLOPE * verdict.distances[CHANNELS * outlook->side + lane];
    return sum;
}

// The `wanted` cells whose neighbours promise the roller most and leave the follower least, and a quiet one.
static int origins(const Outlook* outlook, const Table* table, int face, Cells blocked, int wanted, int* chosen) {
    const Board* board = outlook->prospect.board;
    const float *mine = outlook->gains[ROLLER], *theirs = outlook->gains[FOLLOWER];
    Cells free = free_cells(board, table) & ~blocked, targets = NO_CELLS;
    for (int value = 1; value <= 4 && value <= face; value++)
        targets |= board->worth[value] & (2 * value <= face ? free | mortals(board, table, FOLLOWER) : free);
    int cells[CELLS], total = list(free, cells), quiet = 0, found = 0;
    float promise[CELLS], least_stir = 9;
    for (int each = 0; each < total; each++) {
        int all[4], near[4], count = 0;
        for (int index = neighbours(cells[each], all); index--;) {
            int cell = all[index], place = count;
            if (!has(targets, cell)) continue;
            for (count++; place && mine[near[place - 1]] < mine[cell]; place--) near[place] = near[place - 1];
            near[place] = cell;
        }
        float luck = drand48(), left = 0;
        int taken = count < 2 ? count : 1 + (board->value[near[0]] + board->value[near[1]] <= face);
        for (int index = taken; index < count; index++) left = fmaxf(left, theirs[near[index]]);
        promise[each] = (taken ? mine[near[0]] : 0) + (taken == 2 ? mine[near[1]] / 2 : 0) - left / 2;
        promise[each] += luck * (0.01f + outlook->blur);
        if (count + luck < least_stir) least_stir = count + luck, quiet = each;
    }
    for (int best = quiet; found < total && found <= wanted; found++) {
        chosen[found] = cells[best], promise[best] = -1e9;
        for (int each = 0; each < total; each++)
            if (promise[each] > promise[best]) best = each;
    }
    return found;
}

// The roller's best use of one die on `table`, scored in `outlook` after the follower has used that die too.
static Play stand(const Outlook* outlook, const Player* player, const Table* table, int face, Cells blocked) {
    const Board* board = outlook->prospect.board;
    int cells[CELLS], total = origins(outlook, table, face, blocked, player->stands, cells);
    Play best = {.score = -9 * WON};
    for (int each = 0; each < total; each++) {
        Play play = {.value = face, .origin = cells[each]};
        Cells groups[MOST_GROUPS], answers[MOST_GROUPS];
        int placements = promising_groups(board, table, ROLLER, face, play.origin, outlook->gains[ROLLER], blocked,
                                          player->placements, groups);
        for (int placement = 0; placement < placements; placement++) {
            Table placed = after(board, outlook->prospect.table, ROLLER, play.cells = groups[placement]);
            Table real = after(board, *table, ROLLER, play.cells);
            float blur = noise(outlook->blur);
            int replies = 0;
            if (player->replies && !outlook->heedless && winner(board, &real) == NOBODY)
                replies = promising_groups(board, &placed, FOLLOWER, face, play.origin, outlook->gains[FOLLOWER],
                                           blocked, player->replies, answers);
            play.answer = NO_CELLS;
            play.score = replies ? 9 * WON : winner(board, &real) == ROLLER ? WON : score(outlook, &placed) + blur;
            for (int reply = 0; reply < replies && play.score > best.score; reply++) {
                Table answered = after(board, placed, FOLLOWER, answers[reply]);
                float worst = score(outlook, &answered) + blur;
                if (worst < play.score) play.score = worst, play.answer = answers[reply];
            }
            if (play.score > best.score) best = play;
        }
    }
    return best;
}

static Table okto_piece(const Board* board, const Player* player, Table table) {
    Outlook outlook;
    consider(&outlook, board, player, &table, ROLLER);
    Cells free = free_cells(board, &table);
    int cells[CELLS];
    Table best = table;
    float best_score = score(&outlook, &table);
    for (int each = list(table.pieces[FOLLOWER] | (count(free) > 2 ? free : NO_CELLS), cells); each--;) {
        Table laid = after(board, table, ROLLER, only(cells[each]));
        float found = laid.stock[ROLLER] < 0 ? -WON : score(&outlook, &laid);
        if (found > best_score) best = laid, best_score = found;
    }
    return best;
}

// Stands and plays both dice, starting with `dice[0]`, whose play is chosen.
static void stand_both(const Outlook* outlook, const Player* player, Table* table, Play dice[2]) {
    const Board* board = outlook->prospect.board;
    Cells taken = only(dice[0].origin), room = free_cells(board, table) & ~taken;
    if (!any(room & ~dice[0].cells)) {  // the placement would take the second die's cell, so both dice only stand
        int cells[CELLS];
        list(room, cells);
        dice[1].origin = cells[0];
        return;
    }
    *table = after(board, *table, ROLLER, dice[0].cells);
    if (winner(board, table) != NOBODY) return;
    Table expected = after(board, *table, FOLLOWER, dice[0].answer);
    Outlook later;
    consider(&later, board, player, winner(board, &expected) == NOBODY ? &expected : table, ROLLER);
    dice[1] = stand(&later, player, table, dice[1].value, taken);
    *table = after(board, *table, ROLLER, dice[1].cells);
}

static Table roller_turn(const Board* board, const Player* player, Table table, Play dice[2]) {
    int faces[2] = {dice[0].value, dice[1].value};
    if (faces[0] == FACES && faces[1] == FACES) table = okto_piece(board, player, table);
    if (winner(board, &table) != NOBODY) return table;
    Outlook outlook;
    consider(&outlook, board, player, &table, ROLLER);
    if (winning_rolls(board, &table, ROLLER) >> (8 * faces[0] + faces[1] - 9) & 1) {
        Player hasty = {player->network, 12, 3, 0, player->hope};  // the follower gets no answer to a win
        for (int first = 0; first < 2; first++) {
            Table tried = table;
            Play plays[2] = {stand(&outlook, &hasty, &table, faces[first], NO_CELLS), {.value = faces[!first]}};
            stand_both(&outlook, &hasty, &tried, plays);
            if (winner(board, &tried) == ROLLER) return tried;
        }
    }
    dice[0] = stand(&outlook, player, &table, faces[0], NO_CELLS);
    if (faces[0] != faces[1]) {
        Play other = stand(&outlook, player, &table, faces[1], NO_CELLS);
        if (other.score > dice[0].score) dice[0] = other, dice[1].value = faces[0];
    }
    stand_both(&outlook, player, &table, dice);
    return table;
}

static Table follower_turn(const Board* board, const Player* player, Table table, const Play dice[2]) {
    Outlook outlook;
    consider(&outlook, board, player, &table, FOLLOWER);
    for (int die = 0; die < 2 && winner(board, &table) == NOBODY; die++) {
        Cells groups[MOST_GROUPS];
        int total = promising_groups(board, &table, FOLLOWER, dice[die].value, dice[die].origin,
                                     outlook.gains[FOLLOWER], only(dice[!die].origin), MOST_GROUPS, groups);
        Table best = after(board, table, FOLLOWER, groups[0]);
        float best_score = -9 * WON;
        for (int each = 0; each < total && total > 1; each++) {
            Table laid = after(board, table, FOLLOWER, groups[each]);
            float found = score(&outlook, &laid) + noise(outlook.blur);
            if (found > best_score) best = laid, best_score = found;
        }
        table = best;
    }
    return table;
}
