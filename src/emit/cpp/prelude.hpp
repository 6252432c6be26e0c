//: Int
using Int = long long;

//: Unsigned
using Unsigned = unsigned long long;

//: never
constexpr Int never = INT64_MAX;

//: fail
[[noreturn]] static void fail(const char* reason, int status = 2) {
	std::fprintf(stderr, "error: %s\n", reason);
	std::exit(status);
}

//: fail_in_rule
[[noreturn]] static void fail_in_rule(int line, const char* reason) {
	std::fprintf(stderr, "error: line %d of the rules: %s\n", line, reason);
	std::exit(2);
}

//: reallocated
// If the old items are not kept, the new are zeros, which take no memory until they are used.
static void* reallocated(void* old, bool is_kept, Unsigned count, std::size_t width) {
	if (!is_kept) std::free(old);
	void* items = nullptr;
	if (count <= PTRDIFF_MAX / width) items = is_kept ? std::realloc(old, count * width) : std::calloc(count, width);
	if (!items) fail("out of memory", 3);
	return items;
}

//: Buffer
template <class Item>
struct Buffer {
	Item* items = nullptr;
	Int size = 0, room = 0;
	Int operator[](Int index) const { return items[index]; }
	void set(Int index, Int value) { items[index] = Item(value); }
	void clear() { size = 0; }
	void push(Int value) {
		if (size == room) items = (Item*)reallocated(items, true, room = 2 * room + 16, sizeof(Item));
		items[size++] = Item(value);
	}
	void pop() { size--; }
	// New items are 0.
	void resize(Int count) {
		if (Unsigned(count) > Unsigned(room)) {
			room = Unsigned(count) > Unsigned(2 * size) ? count : 2 * size;
			items = (Item*)reallocated(items, size > 0, room, sizeof(Item));
			if (size == 0) size = count;
		}
		if (count > size) std::memset(items + size, 0, (count - size) * sizeof(Item));
		size = count;
	}
	// Makes it so many zeros. Many are cheaper to get anew than to write.
	void reset(Int count) {
		if (count > Int((32 << 20) / sizeof(Item))) room = 0;
		clear();
		resize(count);
	}
};

//: PackedBuffer
// Holds any numbers, but in two bytes each for as long as they all fit.
struct PackedBuffer {
	Buffer<int16_t> narrow;
	Buffer<Int> wide;
	bool is_wide = false;
	Int size = 0;
	Int operator[](Int index) const {
		if (__builtin_expect(is_wide, false)) return wide[index];
		return narrow[index] == INT16_MIN ? never : narrow[index];
	}
	void set(Int index, Int value) {
		if (!is_wide) {
			if (value == never) return narrow.set(index, INT16_MIN);
			if (value > INT16_MIN && value <= INT16_MAX) return narrow.set(index, value);
			wide.reset(size);
			for (Int i = 0; i < size; i++) wide.set(i, (*this)[i]);
			is_wide = true;
		}
		wide.set(index, value);
	}
	void reset(Int count) {
		narrow.reset(size = count);
		is_wide = false;
	}
	void clear() { reset(0); }
};

//: sort
template <class Item>
static void sort(Buffer<Item>& list) { std::sort(list.items, list.items + list.size); }

//: min
static Int min(Int a, Int b) { return a < b ? a : b; }
//: max
static Int max(Int a, Int b) { return a < b ? b : a; }
//: is_below
static bool is_below(Unsigned a, Unsigned end) { return a < end; }
//: wrapping_add
static Int wrapping_add(Unsigned a, Unsigned b) { return a + b; }
//: wrapping_subtract
static Int wrapping_subtract(Unsigned a, Unsigned b) { return a - b; }
//: wrapping_multiply
static Int wrapping_multiply(Unsigned a, Unsigned b) { return a * b; }
//: shift_left
static Int shift_left(Unsigned a, Int bits) { return a << (bits & 63); }
//: shift_right
static Int shift_right(Unsigned a, Int bits) { return a >> (bits & 63); }
//: count_ones
static Int count_ones(Unsigned a) { return __builtin_popcountll(a); }
//: trailing_zeros
static Int trailing_zeros(Unsigned a) { return a ? __builtin_ctzll(a) : 64; }
//: leading_zeros
static Int leading_zeros(Unsigned a) { return a ? __builtin_clzll(a) : 64; }
//: quotient
static Int quotient(Unsigned a, Unsigned b) { return !b ? a : (a | b) >> 32 ? a / b : uint32_t(a) / uint32_t(b); }
//: modulo
static Int modulo(Unsigned a, Unsigned b) { return a - quotient(a, b) * (b ? b : 1); }
//: checked_add
static Int checked_add(Int a, Int b, int line) {
	if (__builtin_add_overflow(a, b, &a)) fail_in_rule(line, "a sum is beyond 64 bits");
	return a;
}
//: checked_subtract
static Int checked_subtract(Int a, Int b, int line) {
	if (__builtin_sub_overflow(a, b, &a)) fail_in_rule(line, "a difference is beyond 64 bits");
	return a;
}
//: checked_multiply
static Int checked_multiply(Int a, Int b, int line) {
	if (__builtin_mul_overflow(a, b, &a)) fail_in_rule(line, "a product is beyond 64 bits");
	return a;
}
//: input
// All of standard input, and then a 0. The answers are printed once every case has one.
static Buffer<uint8_t> input, output;
static Int at;

//: fail_in_input
[[noreturn]] static void fail_in_input(const char* reason) {
	Int line = 1;
	for (Int i = 0; i < at; i++) line += input[i] == '\n';
	std::fprintf(stderr, "error: line %lld of the input: %s\n", line, reason);
	std::exit(2);
}

//: read_input
static void read_input() {
	do {
		input.room = 4 * input.room + 65536;
		input.items = (uint8_t*)reallocated(input.items, true, input.room, 1);
		input.size += std::fread(input.items + input.size, 1, input.room - input.size, stdin);
	} while (input.size == input.room);
	if (std::ferror(stdin)) fail("cannot read the input");
	input.push(0);
}

//: write_output
static void write_output() {
	if (output.size) std::fwrite(output.items, 1, output.size, stdout);
	if (std::fflush(stdout) || std::ferror(stdout)) fail("cannot write the output");
}
