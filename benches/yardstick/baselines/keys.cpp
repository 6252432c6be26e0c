// BOJ 1194. Breadth-first; each cell has a word with one bit for each of the 64 sets of keys.
#include "reader.hpp"

struct Walker {
    int cell;
    unsigned keys;
};

int main() {
    Reader input;
    const int height = input.integer(), width = input.integer(), stride = width + 2;

    std::vector<char> symbols((height + 2) * stride, '#');
    std::vector<uint64_t> unvisited(symbols.size());
    int start = 0;
    for (int row = 0; row < height; ++row) {
        const char* line = input.row(width);
        for (int col = 0, cell = (row + 1) * stride + 1; col < width; ++col, ++cell) {
            symbols[cell] = line[col];
            unvisited[cell] = line[col] == '#' ? 0 : UINT64_MAX;
            if (line[col] == '0') start = cell;
        }
    }

    unvisited[start] ^= 1;
    const char* const symbol_at = symbols.data();
    uint64_t* const unvisited_at = unvisited.data();
    int moves = search_levels<Walker>({{start, 0}}, [=](Walker walker, auto& next) {
        if (symbol_at[walker.cell] == '1') return true;
        for (int step : {1, -1, stride, -stride}) {
            const int cell = walker.cell + step, symbol = symbol_at[cell];
            unsigned keys = walker.keys;
            if (symbol >= 'A') {
                if (symbol >= 'a') keys |= 1u << (symbol - 'a');
                else if ((keys >> (symbol - 'A')) % 2 == 0) continue;
            }
            if ((unvisited_at[cell] >> keys) % 2 == 0) continue;
            unvisited_at[cell] ^= uint64_t{1} << keys;
            next.push_back({cell, keys});
        }
        return false;
    });
    std::printf("%d\n", moves);
}
