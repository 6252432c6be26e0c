// BOJ 1600. Breadth-first; a cell is entered again only with more jumps in hand than before.
#include "reader.hpp"

struct Monkey {
    int cell;
    int jumps;
};

int main() {
    Reader input;
    const int jumps = input.integer(), width = input.integer(), height = input.integer();
    const int stride = width + 4;
    auto index = [=](int row, int col) { return (row + 2) * stride + col + 2; };

    // Obstacles and the margin hold a record that nothing beats.
    std::vector<int8_t> most_jumps((height + 4) * stride, INT8_MAX);
    for (int row = 0; row < height; ++row) {
        for (int col = 0; col < width; ++col) {
            most_jumps[index(row, col)] = input.integer() ? INT8_MAX : -1;
        }
    }

    const int steps[] = {1, -1, stride, -stride};
    const int leaps[] = {stride + 2,     stride - 2,     2 - stride,     -2 - stride,
                         2 * stride + 1, 2 * stride - 1, 1 - 2 * stride, -1 - 2 * stride};
    const int start = index(0, 0), goal = index(height - 1, width - 1);
    int8_t* const record = most_jumps.data();
    record[start] = jumps;

    int moves = search_levels<Monkey>({{start, jumps}}, [&](Monkey monkey, auto& next) {
        auto land = [&](int cell, int left) {
            if (left <= record[cell]) return;
            record[cell] = left;
            next.push_back({cell, left});
        };
        if (monkey.cell == goal) return true;
        for (int step : steps) land(monkey.cell + step, monkey.jumps);
        if (monkey.jumps == 0) return false;
        for (int leap : leaps) land(monkey.cell + leap, monkey.jumps - 1);
        return false;
    });
    std::printf("%d\n", moves);
}
