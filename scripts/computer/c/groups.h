// The promising placements of a die, as in okto.computer.groups.
#pragma once
#include <string.h>

#include "cells.h"

enum { ENOUGH_GROUPS = 100, GROUPS_KEPT = 400 };

typedef struct {
    Cells cells;
    float gain;
    int spent, discs;
    bool captures;
} Group;

typedef struct {
    const Board* board;
    const float* gains;
    Cells prey;
    int face, stock;
    int best, best_peaceful;  // the most points spent by any group, and by any without a capture
    int found;
    Group groups[GROUPS_KEPT];
} Walk;

static Group with_cell(const Walk* walk, Group group, int cell) {
    int value = walk->board->value[cell];
    bool captures = has(walk->prey, cell);
    group.cells |= only(cell);
    group.gain += walk->gains[cell];
    group.spent += captures ? 2 * value : value;
    group.discs += captures && walk->board->sacrifice ? 1 + value : 1;
    group.captures |= captures;
    return group;
}

static bool has_seen_enough(const Walk* walk) {
    return walk->found == GROUPS_KEPT || (walk->found >= ENOUGH_GROUPS && walk->best_peaceful == walk->face);
}

// Redelmeier's method. The cells still to try are kept in order of gain, and the `last` one chosen adds its neighbours.
static void grow(Walk* walk, Group group, int last, const int* inherited, int waiting, Cells unseen) {
    int untried[4 * FACES], near[4];
    if (waiting) memcpy(untried, inherited, waiting * sizeof *untried);
    for (int each = neighbours(last, near); each--;) {
        int cell = near[each];
        if (!has(unseen, cell)) continue;
        int place = waiting++;
        for (; place && walk->gains[untried[place - 1]] > walk->gains[cell]; place--)
            untried[place] = untried[place - 1];
        untried[place] = cell;
    }
    unseen &= ~around(only(last));
    while (waiting && !has_seen_enough(walk)) {
        int cell = untried[--waiting];
        Group larger = with_cell(walk, group, cell);
        if (larger.spent > walk->face || larger.discs > walk->stock) continue;
        if (larger.spent > walk->best) walk->best = larger.spent;
        if (larger.spent > walk->best_peaceful && !larger.captures) walk->best_peaceful = larger.spent;
        if (larger.spent >= walk->best_peaceful) walk->groups[walk->found++] = larger;
        if (larger.spent < walk->face) grow(walk, larger, cell, untried, waiting, unseen);
    }
}

// Writes up to `wanted` legal placements, the highest gain first. `blocked` is where the other die stands.
static int promising_groups(const Board* board, const Table* table, int side, int face, int origin, const float* gains,
                            Cells blocked, int wanted, Cells* chosen) {
    Walk walk;  // not cleared, since its groups are many
    walk.board = board, walk.gains = gains, walk.face = face, walk.stock = table->stock[side];
    walk.prey = side == ROLLER ? mortals(board, table, FOLLOWER) : NO_CELLS;
    walk.best = walk.best_peaceful = 0;
    walk.groups[0] = (Group){0}, walk.found = 1;
    grow(&walk, walk.groups[0], origin, NULL, 0, (free_cells(board, table) | walk.prey) & ~blocked & ~only(origin));
    for (int found = 0; found < wanted; found++) {
        Group* best = NULL;
        for (Group* group = walk.groups; group < walk.groups + walk.found; group++) {
            bool legal = group->spent == (group->captures ? walk.best : walk.best_peaceful);
            if (legal && (!best || group->gain > best->gain)) best = group;
        }
        if (!best) return found;
        chosen[found] = best->cells;
        best->spent = -1;  // so that it is not chosen again
    }
    return wanted;
}
