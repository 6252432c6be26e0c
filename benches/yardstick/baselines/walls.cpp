// BOJ 14442. Breadth-first; a cell is entered again only with more breaks in hand than before.
#include "reader.hpp"

struct Walker {
    int cell;
    int breaks;
};

int main() {
    Reader input;
    const int height = input.integer(), width = input.integer(), breaks = input.integer();
    const int stride = width + 2;

    // The margin holds a record that nothing beats.
    std::vector<int8_t> price((height + 2) * stride), most_breaks(price.size(), INT8_MAX);
    for (int row = 0; row < height; ++row) {
        const char* digits = input.row(width);
        for (int col = 0, cell = (row + 1) * stride + 1; col < width; ++col, ++cell) {
            price[cell] = digits[col] == '1';
            most_breaks[cell] = -1;
        }
    }

    const int start = stride + 1, goal = height * stride + width;
    most_breaks[start] = breaks;
    int moves = search_levels<Walker>({{start, breaks}}, [&](Walker walker, auto& next) {
        if (walker.cell == goal) return true;
        for (int step : {1, -1, stride, -stride}) {
            const int cell = walker.cell + step, left = walker.breaks - price[cell];
            if (left <= most_breaks[cell]) continue;
            most_breaks[cell] = left;
            next.push_back({cell, left});
        }
        return false;
    });
    std::printf("%d\n", moves < 0 ? -1 : moves + 1);
}
