// What scripts/computer/fast.py calls: play one game, and learn from one.
#include "player.h"

enum { STALE_ROUNDS = 6 };  // a game that stands still for so long has jammed

static Table with_sides_swapped(Table table) {
    return (Table){
        {table.pieces[1], table.pieces[0]}, {table.stock[1], table.stock[0]}, {table.weakness[1], table.weakness[0]}};
}

static bool same_pieces(const Table* one, const Table* other) {
    return !memcmp(one->pieces, other->pieces, sizeof one->pieces);
}

// Plays from `rounds[0]`, and writes the table before each later roll. `players[0]` rolls first.
// Returns the number of tables, and sets `result` to the points of whoever was to roll at the last of them.
int play_game(const Board* board, const Player players[2], Table* rounds, int most_rounds, int seed, float* result) {
    unsigned short dice_state[3] = {seed, seed >> 16, 1};
    srand48(seed);
    *result = 0.5;
    for (int round = 0;; round++) {
        bool stale = round >= STALE_ROUNDS && same_pieces(&rounds[round], &rounds[round - STALE_ROUNDS]);
        if (stale || round + 1 == most_rounds || count(free_cells(board, &rounds[round])) < 2) return round + 1;
        Play dice[2] = {{.value = 1 + FACES * erand48(dice_state)}, {.value = 1 + FACES * erand48(dice_state)}};
        Table table = roller_turn(board, &players[round % 2], with_sides_swapped(rounds[round]), dice);
        if (winner(board, &table) == NOBODY) table = follower_turn(board, &players[!(round % 2)], table, dice);
        if (winner(board, &table) != NOBODY) {
            *result = winner(board, &table) == ROLLER;
            return round + 1;
        }
        rounds[round + 1] = table;
    }
}

// Adds the gradient of the cross-entropy against TD(lambda) targets, unless `gradient` is null.
// Writes each round's expected result for its roller to `chances`.
void learn_game(const Board* board, const Network* network, const Table* rounds, int total, float result, float lambda,
                Network* gradient, float* chances) {
    float win_target = result == 1, loss_target = result == 0;
    for (int round = total - 1; round >= 0; round--) {
        Prospect prospect;
        look(&prospect, board, network, &rounds[round]);
        float all = 1 + prospect.verdict.win + prospect.verdict.loss;
        float win = prospect.verdict.win / all, loss = prospect.verdict.loss / all;
        chances[round] = 0.5f + (win - loss) / 2;
        if (gradient) add_gradient(&prospect, (float[]){win - win_target, loss - loss_target}, gradient);
        float others_win = lambda * loss_target + (1 - lambda) * loss;
        loss_target = lambda * win_target + (1 - lambda) * win;
        win_target = others_win;
    }
}
