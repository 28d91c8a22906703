"""How likely each thing is before the camera has its say, and how likely it must be for the referee to act.

Each prior is a weight against a legal turn, which weighs 1.
"""

# What players do.
FOUL = 0.03
OUT_OF_TURN = 0.03
SECOND_THOUGHT = 0.1  # a piece that is laid and lifted again, or lifted and put back
LATE_PIECE = 0.02  # a piece of the roller's, laid or lifted once the follower has begun
WRONG_SET_UP = 0.001  # for each cell
OKTO = 1 / 64  # a free piece, laid before the dice stand
LATE_MEND = 0.3  # a change to a round whose dice have been lifted
RIVAL_REMOVED = 0.4  # for each piece, within a foul. So a few are a foul, and many are a knock
OWN_REMOVED = 0.01

# What the camera misses.
UNSEEN_CHANGE = 0.3  # to cells that were out of sight
EITHER_ROUND = 0.9  # that a change which was first seen with the next dice is the earlier round's
UNSEEN_CAPTURE = 0.02  # of a piece that never showed
UNSEEN_PASSES = 0.002  # a round in which both passed, so that the other player rolls
MISSED_PLAY = 1e-5  # in a round that was watched throughout
MISSED_PLAY_AFTER_A_GAP = 0.3

# What the reader gets wrong, beyond what its chances admit.
MISREAD = 1e-4  # the least chance of any content or face, however many frames agree
SHARE_OF_DOUBT = 0.1  # the same, as a share of the doubt that the cell or die has shown: it may hide anything
LASTING_MISREAD = 0.05  # that a piece is laid or lifted, and its cell looks just as it did
THING_IS_A_PIECE = 0.3  # for something that lies astray on a cell
WRONG_PEDESTAL = 0.03
SUREST_LOOK = 0.99  # at a die, so that a clear look outweighs a hundred vague ones, and no more

# When two looks show the same thing.
OTHER_FACE = 0.002  # the chance that they agree on a face, below which they are not of one die
SAME_LOOK = 0.01  # the most by which a cell's chances may differ, while a person's word on it stays certain

# The decision.
CALL_FROM = 0.9  # the chance from which a foul or a win is announced
WITHDRAW_BELOW = 0.5  # a foul that has been called
ASK_FROM = 0.1  # the chance of a foul from which the players are asked
ADVISE_FROM = 0.9  # the chance of each die and cell from which legal cells and points are shown
SETTLE_FROM = 0.8  # the chance from which a turn is recorded as legal
