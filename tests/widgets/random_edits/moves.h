#pragma once

#include "tests/widgets/random_edits/picker.h"

#include <vector>

namespace fliptween::test::random_edits {

struct Turn;

/// An edit with random arguments, and its name.
struct Move {
    const char *name;
    void (*apply)(const Turn &);

    /// Throws Error if the edit is refused, or has nothing to work on.
    void run(Project &project, Picker &dice) const;
};

std::vector<Move> keyMoves();
std::vector<Move> trackMoves();
std::vector<Move> partMoves();
std::vector<Move> sliceMoves();
std::vector<Move> listMoves();

} // namespace fliptween::test::random_edits
