// Advent of Code 2023, day 17, part 2. Dijkstra's search over (cell, axis), on a ring of buckets.
#include <climits>

#include "reader.hpp"

constexpr int kShortestRun = 4, kLongestRun = 10;
constexpr int kRingSize = 128;  // More than a run can cost.

static int least_loss(std::string_view digits) {
    const int stride = digits.find('\n') + 1, size = digits.size(), goal = size - 2;

    // A state is twice the cell, plus one if the next run is vertical.
    std::vector<int> least(2 * size, INT_MAX), ring[kRingSize];
    int queued = 0;
    auto offer = [&](int state, int loss) {
        if (loss >= least[state]) return;
        least[state] = loss;
        ring[loss % kRingSize].push_back(state);
        ++queued;
    };
    offer(0, 0);
    offer(1, 0);

    for (int loss = 0; queued > 0; ++loss) {
        std::vector<int>& bucket = ring[loss % kRingSize];
        for (int state : bucket) {
            if (least[state] < loss) continue;
            const int origin = state >> 1, vertical = state & 1, forward = vertical ? stride : 1;
            if (origin == goal) return loss;
            for (int step : {forward, -forward}) {
                int cell = origin, paid = loss;
                for (int run = 1; run <= kLongestRun; ++run) {
                    cell += step;
                    if (unsigned(cell) >= unsigned(size) || digits[cell] == '\n') break;
                    paid += digits[cell] - '0';
                    if (run >= kShortestRun) offer(2 * cell + 1 - vertical, paid);
                }
            }
        }
        queued -= bucket.size();
        bucket.clear();
    }
    return -1;
}

int main() {
    Reader input;
    std::printf("%d\n", least_loss(input.everything()));
}
