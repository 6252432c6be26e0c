// Standard input in one read, so that a baseline spends its time on the search.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <vector>

class Reader {
public:
    // Standard input must be a file.
    Reader() {
        struct stat file;
        if (fstat(STDIN_FILENO, &file) != 0) std::abort();
        size_ = file.st_size;
        bytes_.reset(new char[size_ + 1]);
        for (size_t done = 0; done < size_;) {
            ssize_t count = read(STDIN_FILENO, &bytes_[done], size_ - done);
            if (count <= 0) std::abort();
            done += count;
        }
        bytes_[size_] = '\n';
        cursor_ = bytes_.get();
    }

    std::string_view everything() const { return {bytes_.get(), size_}; }

    int integer() {
        skip_blanks();
        bool negative = *cursor_ == '-';
        int magnitude = 0;
        for (cursor_ += negative; *cursor_ > ' '; ++cursor_) {
            magnitude = 10 * magnitude + (*cursor_ - '0');
        }
        return negative ? -magnitude : magnitude;
    }

    const char* row(int width) {
        skip_blanks();
        cursor_ += width;
        return cursor_ - width;
    }

private:
    void skip_blanks() {
        while (*cursor_ <= ' ') ++cursor_;
    }

    std::unique_ptr<char[]> bytes_;
    size_t size_;
    const char* cursor_;
};

// Calls `expand(state, next)` on each state of a breadth-first search, a level at a time, until
// it returns true. Gives that state's depth, or -1.
template <class State, class Expand>
int search_levels(std::vector<State> level, Expand expand) {
    std::vector<State> next;
    for (int depth = 0; !level.empty(); ++depth) {
        for (State state : level) {
            if (expand(state, next)) return depth;
        }
        level.swap(next);
        next.clear();
    }
    return -1;
}
