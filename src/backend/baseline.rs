//! Bytecode as x86-64 instructions, a few for each operation. It is slower than Cranelift's code,
//! and takes a hundredth of the time to make, so it serves every loop that is too short for that.
//!
//! Like the interpreter, it keeps all its state in `Memory::words`, and stops at an operation that
//! needs the session. The registers: `rdi` has the words, `rsi` the work done, `r8` the patience,
//! `r9` the table of places and `r10` the code. The others serve one operation.

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler, dynasm};
use memmap2::{Mmap, MmapMut};

use super::bytecode::{Items, Op, Word};
use super::memory::{Memory, Part};
use crate::ir::{Binary, Program, Unary, Width};

/// About how many times as fast as the interpreter it is.
pub const SPEED_UP: u64 = 5;

pub struct Baseline {
    pub(super) code: Mmap,
    /// Where each operation begins in the code. Its length is a power of two.
    pub(super) places: Vec<u32>,
}

struct Writer<'a> {
    out: VecAssembler<X64Relocation>,
    program: &'a Program,
    memory: &'a Memory,
    /// For each operation that something jumps to.
    labels: Vec<Option<DynamicLabel>>,
    /// The jumps that stop the code, each with the index of its operation.
    stops: Vec<(DynamicLabel, usize)>,
    /// The word whose value is in `rax`.
    held: Option<Word>,
    /// Operations that have yet to be added to the work done.
    uncounted: i32,
    place_mask: i32,
}

macro_rules! asm {
    ($writer:ident $($code:tt)*) => {
        dynasm!($writer.out ; .arch x64 $($code)*)
    };
}

fn at(word: Word) -> i32 {
    8 * word as i32
}

impl Baseline {
    /// `None` if the processor is too old, or the system refuses.
    pub fn new(program: &Program, ops: &[Op], memory: &Memory) -> Option<Self> {
        let can_count_bits = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1");
        if !can_count_bits || i32::try_from(8 * memory.words.len()).is_err() {
            return None;
        }
        let mut places = vec![0; ops.len().next_power_of_two()];
        let mut writer = Writer {
            out: VecAssembler::new(0),
            program,
            memory,
            labels: vec![None; ops.len()],
            stops: Vec::new(),
            held: None,
            uncounted: 0,
            place_mask: i32::try_from(places.len() - 1).ok()?,
        };
        for target in ops.iter().filter_map(|op| op.leads_to()) {
            writer.labels[target as usize].get_or_insert_with(|| writer.out.new_dynamic_label());
        }
        asm!(writer; ->start: ; lea r10, [->start]; mov r9, rcx; mov rax, rdx);
        writer.go_to_place();
        for (index, &op) in ops.iter().enumerate() {
            if let Some(label) = writer.labels[index] {
                writer.count();
                writer.held = None;
                asm!(writer; =>label);
            }
            places[index] = u32::try_from(writer.out.offset().0).ok()?;
            writer.uncounted += 1;
            writer.operation(index, op);
        }
        let last = places[ops.len() - 1];
        places[ops.len()..].fill(last);
        for (label, index) in writer.stops {
            asm!(writer; =>label; mov eax, index as i32; mov rdx, rsi; ret);
        }
        let bytes = writer.out.finalize().ok()?;
        let mut pages = MmapMut::map_anon(bytes.len()).ok()?;
        pages.copy_from_slice(&bytes);
        let code = pages.make_exec().ok()?;
        Some(Self { code, places })
    }
}

impl Writer<'_> {
    /// Goes to the operation whose index is in `rax`.
    fn go_to_place(&mut self) {
        asm!(self; and eax, self.place_mask; mov eax, [r9 + rax * 4]; add rax, r10; jmp rax);
    }

    /// Leaves the flags as they are.
    fn count(&mut self) {
        let more = std::mem::take(&mut self.uncounted);
        if more > 0 {
            asm!(self; lea rsi, [rsi + more]);
        }
    }

    fn label(&mut self, target: u32) -> DynamicLabel {
        self.count();
        self.labels[target as usize].expect("each target has a label")
    }

    /// The session may go on at the next operation, with nothing in `rax`.
    fn stop(&mut self, index: usize) -> DynamicLabel {
        let label = self.out.new_dynamic_label();
        self.stops.push((label, index));
        self.held = None;
        label
    }

    fn get(&mut self, word: Word) {
        if self.held.replace(word) != Some(word) {
            asm!(self; mov rax, [rdi + at(word)]);
        }
    }

    fn put(&mut self, word: Word) {
        asm!(self; mov [rdi + at(word)], rax);
        self.held = Some(word);
    }

    /// Gets either of two words, and gives the place of the other.
    fn get_either(&mut self, a: Word, b: Word) -> i32 {
        let (first, second) = if self.held == Some(b) { (b, a) } else { (a, b) };
        self.get(first);
        at(second)
    }

    fn compare(&mut self, a: Word, b: Word) {
        self.get(a);
        asm!(self; cmp rax, [rdi + at(b)]);
    }

    /// Leaves the result in `rax`. A sum, a difference and a product set the overflow flag.
    fn binary(&mut self, op: Binary, a: Word, b: Word) {
        use Binary::*;
        let b = match op {
            Add | Multiply | And | Or | Xor | Min | Max | Equal | NotEqual => self.get_either(a, b),
            _ => {
                self.get(a);
                at(b)
            }
        };
        match op {
            Add => asm!(self; add rax, [rdi + b]),
            Subtract => asm!(self; sub rax, [rdi + b]),
            Multiply => asm!(self; imul rax, [rdi + b]),
            And => asm!(self; and rax, [rdi + b]),
            Or => asm!(self; or rax, [rdi + b]),
            Xor => asm!(self; xor rax, [rdi + b]),
            ShiftLeft => asm!(self; mov ecx, [rdi + b]; shl rax, cl),
            ShiftRight => asm!(self; mov ecx, [rdi + b]; shr rax, cl),
            Min => asm!(self; cmp rax, [rdi + b]; cmovg rax, [rdi + b]),
            Max => asm!(self; cmp rax, [rdi + b]; cmovl rax, [rdi + b]),
            Divide | Remainder => {
                // The carry makes a divisor of 0 into 1.
                asm!(self; mov rcx, [rdi + b]; cmp rcx, 1; adc rcx, 0; xor edx, edx; div rcx);
                if op == Remainder {
                    asm!(self; mov rax, rdx);
                }
            }
            Equal => asm!(self; cmp rax, [rdi + b]; sete al; movzx eax, al),
            NotEqual => asm!(self; cmp rax, [rdi + b]; setne al; movzx eax, al),
            Less => asm!(self; cmp rax, [rdi + b]; setl al; movzx eax, al),
            LessOrEqual => asm!(self; cmp rax, [rdi + b]; setle al; movzx eax, al),
            Below => asm!(self; cmp rax, [rdi + b]; setb al; movzx eax, al),
        }
    }

    fn part(&self, Items(buffer, _): Items, part: Part) -> i32 {
        at(self.memory.part(buffer, part) as Word)
    }

    /// Puts the buffer's address in `rcx`, and the masked index in `rdx`.
    fn find(&mut self, items: Items, index: Word) -> Width {
        let [address, mask] = [Part::Address, Part::Mask].map(|part| self.part(items, part));
        match self.held == Some(index) {
            true => asm!(self; mov rdx, rax),
            false => asm!(self; mov rdx, [rdi + at(index)]),
        }
        asm!(self; and rdx, [rdi + mask]; mov rcx, [rdi + address]);
        self.program.buffers[items.0.index()].width
    }

    fn load(&mut self, to: Word, items: Items, index: Word) {
        match self.find(items, index) {
            Width::U8 => asm!(self; movzx eax, BYTE [rcx + rdx]),
            Width::U16 => asm!(self; movzx eax, WORD [rcx + rdx * 2]),
            Width::U32 => asm!(self; mov eax, [rcx + rdx * 4]),
            Width::I64 => asm!(self; mov rax, [rcx + rdx * 8]),
        }
        self.put(to);
    }

    fn store(&mut self, items: Items, index: Word, value: Word) {
        let width = self.find(items, index);
        self.get(value);
        match width {
            Width::U8 => asm!(self; mov [rcx + rdx], al),
            Width::U16 => asm!(self; mov [rcx + rdx * 2], ax),
            Width::U32 => asm!(self; mov [rcx + rdx * 4], eax),
            Width::I64 => asm!(self; mov [rcx + rdx * 8], rax),
        }
    }

    fn operation(&mut self, index: usize, op: Op) {
        macro_rules! jump {
            ($a:ident, $b:ident, $to:ident, $jump:ident) => {{
                let label = self.label($to);
                self.compare($a, $b);
                asm!(self; $jump =>label);
            }};
        }
        if let Some((binary, [to, a, b])) = op.as_binary() {
            self.binary(binary, a, b);
            return self.put(to);
        }
        match op {
            Op::Copy(to, a) => {
                self.get(a);
                self.put(to);
            }
            Op::Unary(to, unary, a) => {
                self.get(a);
                match unary {
                    Unary::Popcount => asm!(self; popcnt rax, rax),
                    Unary::TrailingZeros => asm!(self; tzcnt rax, rax),
                    Unary::LeadingZeros => asm!(self; lzcnt rax, rax),
                }
                self.put(to);
            }
            Op::Checked(to, binary, a, b, _) => {
                self.binary(binary, a, b);
                let overflows = self.stop(index);
                asm!(self; jo =>overflows);
                self.put(to);
            }
            Op::Select(to, test, a, b) => {
                self.get(test);
                asm!(self; test rax, rax; mov rax, [rdi + at(a)]; cmovz rax, [rdi + at(b)]);
                self.put(to);
            }
            Op::Load8(to, items, index)
            | Op::Load16(to, items, index)
            | Op::Load32(to, items, index)
            | Op::Load64(to, items, index) => self.load(to, items, index),
            Op::Store8(items, index, value)
            | Op::Store16(items, index, value)
            | Op::Store32(items, index, value)
            | Op::Store64(items, index, value) => self.store(items, index, value),
            Op::Push(items @ Items(_, len), value) => {
                let (is_full, mask) = (self.stop(index), self.part(items, Part::Mask));
                self.get(len);
                asm!(self; cmp rax, [rdi + mask]; ja =>is_full; lea r11, [rax + 1]);
                self.store(items, len, value);
                asm!(self; mov [rdi + at(len)], r11);
                self.held = None;
            }
            Op::Resize(Items(_, len), new) => {
                self.compare(new, len);
                let grows = self.stop(index);
                asm!(self; ja =>grows; mov [rdi + at(len)], rax);
            }
            Op::Jump(to) => {
                let label = self.label(to);
                asm!(self; jmp =>label);
            }
            Op::JumpIfEqual(a, b, to) => jump!(a, b, to, je),
            Op::JumpUnlessEqual(a, b, to) => jump!(a, b, to, jne),
            Op::JumpIfLess(a, b, to) => jump!(a, b, to, jl),
            Op::JumpUnlessLess(a, b, to) => jump!(a, b, to, jge),
            Op::JumpIfBelow(a, b, to) => jump!(a, b, to, jb),
            Op::JumpUnlessBelow(a, b, to) => jump!(a, b, to, jae),
            Op::Enter(entered, share) => {
                self.count();
                asm!(self
                    ; mov [rdi + at(entered)], rsi
                    ; imul rcx, r8, share as i32
                    ; add rcx, rsi
                    ; mov [rdi + at(entered + 1)], rcx
                );
            }
            Op::Repeat(due, head, _) => {
                let (head, is_due) = (self.label(head), self.stop(index));
                asm!(self; cmp rsi, [rdi + at(due)]; jl =>head; jmp =>is_due);
            }
            Op::Call(_, is_direct, entry) => {
                let (entry, by_session) = (self.label(entry), self.stop(index));
                asm!(self
                    ; cmp QWORD [rdi + at(is_direct)], 0
                    ; je =>by_session
                    ; mov QWORD [rdi + at(is_direct + 1)], index as i32 + 1
                    ; jmp =>entry
                );
            }
            Op::Return(caller) => {
                self.count();
                let to_session = self.stop(index);
                asm!(self; mov rax, [rdi + at(caller)]; test rax, rax; jz =>to_session);
                self.go_to_place();
            }
            Op::Once(_, flag) => {
                let is_due = self.stop(index);
                asm!(self; cmp QWORD [rdi + at(flag)], 0; je =>is_due);
            }
            _ => {
                let stop = self.stop(index);
                asm!(self; jmp =>stop);
            }
        }
    }
}
