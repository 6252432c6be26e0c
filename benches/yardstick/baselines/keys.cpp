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
    int moves = search_levels<Walker>({{start, 0}}, [&](Walker walker, auto& next) {
        if (symbols[walker.cell] == '1') return true;
        for (int step : {1, -1, stride, -stride}) {
            const int cell = walker.cell + step;
            const char symbol = symbols[cell];
            unsigned keys = walker.keys;
            if (symbol >= 'a') {
                keys |= 1u << (symbol - 'a');
            } else if (symbol >= 'A' && (keys & 1u << (symbol - 'A')) == 0) {
                continue;
            }
            const uint64_t bit = uint64_t{1} << keys;
            if ((unvisited[cell] & bit) == 0) continue;
            unvisited[cell] ^= bit;
            next.push_back({cell, keys});
        }
        return false;
    });
    std::printf("%d\n", moves);
}
