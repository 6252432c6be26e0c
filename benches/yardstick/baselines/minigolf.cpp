// Minigolf. Breadth-first; a putt is cut short at a cell that was reached as early as its origin,
// since the putts from there cover the rest of the line.
#include <climits>

#include "reader.hpp"

int main() {
    Reader input;
    const int height = input.integer(), width = input.integer(), reach = input.integer();
    const int stride = width + 2;

    // Walls and the margin count as reached at the start, so they end every putt.
    std::vector<int> arrival((height + 2) * stride);
    int ball = 0, hole = 0;
    for (int row = 0; row < height; ++row) {
        const char* line = input.row(width);
        for (int col = 0, cell = (row + 1) * stride + 1; col < width; ++col, ++cell) {
            arrival[cell] = line[col] == '#' ? 0 : INT_MAX;
            if (line[col] == 'S') ball = cell;
            if (line[col] == 'G') hole = cell;
        }
    }

    arrival[ball] = 0;
    int putts = search_levels<int>({ball}, [&](int origin, auto& next) {
        if (origin == hole) return true;
        const int taken = arrival[origin];
        for (int step : {1, -1, stride, -stride}) {
            int cell = origin + step;
            for (int rolled = 0; rolled < reach && arrival[cell] > taken; ++rolled, cell += step) {
                if (arrival[cell] != INT_MAX) continue;
                arrival[cell] = taken + 1;
                next.push_back(cell);
            }
        }
        return false;
    });
    std::printf("%d\n", putts);
}
