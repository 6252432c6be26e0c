// BOJ 7576. Breadth-first from every ripe tomato at once.
#include "reader.hpp"

int main() {
    Reader input;
    const int width = input.integer(), height = input.integer(), stride = width + 2;

    std::vector<uint8_t> unripe((height + 2) * stride);
    std::vector<int> ripe;
    int waiting = 0;
    for (int row = 0; row < height; ++row) {
        for (int col = 0, cell = (row + 1) * stride + 1; col < width; ++col, ++cell) {
            const int tomato = input.integer();
            unripe[cell] = tomato == 0;
            waiting += tomato == 0;
            if (tomato == 1) ripe.push_back(cell);
        }
    }
    if (waiting == 0) return std::puts("0") < 0;

    int eve = search_levels(ripe, [&](int cell, auto& next) {
        for (int step : {1, -1, stride, -stride}) {
            if (!unripe[cell + step]) continue;
            unripe[cell + step] = false;
            next.push_back(cell + step);
            --waiting;
        }
        return waiting == 0;
    });
    std::printf("%d\n", eve < 0 ? -1 : eve + 1);
}
