// BOJ 16959. Breadth-first over (numbers visited, piece, cell), with every move listed in advance.
#include <array>

#include "reader.hpp"

enum Piece { Knight, Bishop, Rook, PieceCount };

struct Tourist {
    int visited;
    int piece;
    int cell;
};

using Targets = std::array<std::vector<int>, PieceCount>;

static Targets targets_from(int origin, int side) {
    Targets targets;
    for (int row = 0; row < side; ++row) {
        for (int col = 0; col < side; ++col) {
            const int down = std::abs(row - origin / side), across = std::abs(col - origin % side);
            const int cell = row * side + col;
            if (cell == origin) continue;
            if (down == 0 || across == 0) targets[Rook].push_back(cell);
            else if (down == across) targets[Bishop].push_back(cell);
            else if (down + across == 3) targets[Knight].push_back(cell);
        }
    }
    return targets;
}

int main() {
    Reader input;
    const int side = input.integer(), cells = side * side;
    std::vector<int> cell_of(cells + 1);
    std::vector<Targets> targets;
    for (int cell = 0; cell < cells; ++cell) {
        cell_of[input.integer()] = cell;
        targets.push_back(targets_from(cell, side));
    }

    std::vector<uint8_t> known(size_t(cells + 1) * PieceCount * cells);
    auto offer = [&, marks = known.data()](Tourist tourist, std::vector<Tourist>& level) {
        const size_t layer = size_t(tourist.visited) * PieceCount + tourist.piece;
        if (marks[layer * cells + tourist.cell]) return;
        marks[layer * cells + tourist.cell] = true;
        level.push_back(tourist);
    };

    std::vector<Tourist> starts;
    for (int piece : {Knight, Bishop, Rook}) offer({1, piece, cell_of[1]}, starts);
    int seconds = search_levels(starts, [&](Tourist tourist, auto& next) {
        if (tourist.visited == cells) return true;
        for (int piece : {Knight, Bishop, Rook}) {
            if (piece != tourist.piece) offer({tourist.visited, piece, tourist.cell}, next);
        }
        const int wanted = cell_of[tourist.visited + 1];
        for (int cell : targets[tourist.cell][tourist.piece]) {
            if (cell == wanted) offer({tourist.visited + 1, tourist.piece, cell}, next);
            else offer({tourist.visited, tourist.piece, cell}, next);
        }
        return false;
    });
    std::printf("%d\n", seconds);
}
