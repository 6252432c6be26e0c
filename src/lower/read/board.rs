//! Reads a board, or a grid besides it.

use super::InputReader;
use super::cursor::NEWLINE;
use crate::board::MAX_CELLS;
use crate::ir::{Array, Int, Interval, Width};
use crate::lower::Scope;
use crate::rules::{BoardFormat, CellFormat, Expr, Type};

const MOST_CELLS: i64 = MAX_CELLS as i64;
const EXTENTS: Interval = Interval::new(1, MOST_CELLS);

/// Floors, height and width.
pub type Extents<'a> = [Int<'a>; 3];

/// Gives a cell by its line and its column. It is asked for each, in reading order.
pub type CellSource<'s, 'a> = Box<dyn Fn(Int<'a>, Int<'a>) -> Int<'a> + 's>;

impl<'a> InputReader<'_, 'a> {
    pub(super) fn board(&self, format: &'a BoardFormat, before_text: bool, scope: &Scope<'a>) {
        let (extents, cell) = self.cells(format, before_text, scope);
        self.fill_board(extents, &cell);
    }

    pub(super) fn grid(
        &self,
        format: &'a BoardFormat,
        before_text: bool,
        scope: &Scope<'a>,
    ) -> Vec<Int<'a>> {
        let (b, heap) = (self.l.b, self.l.heap.items);
        let ([floors, height, width], cell) = self.cells(format, before_text, scope);
        let start = heap.len();
        b.count(0, floors * height, |line| {
            b.count(0, width, |col| heap.push(cell(line, col)));
        });
        vec![start, floors, height, width]
    }

    /// A value that the board is too narrow for becomes the greatest that it can hold.
    pub(super) fn fill_board(
        &self,
        extents: Extents<'a>,
        cell: &dyn Fn(Int<'a>, Int<'a>) -> Int<'a>,
    ) {
        let (geometry, board) = (&self.l.geometry, self.l.inputs.board);
        for axis in geometry.axes() {
            geometry.extents[axis].set(extents[axis]);
        }
        geometry.measure();
        board.cells.reset(geometry.size);
        (self.l.b).count(0, geometry.size, |at| board.cells.set(at, board.margin));
        geometry.each_cell(|position| {
            let [floor, row, col] = position.coordinates;
            let value = cell(floor * extents[1] + row, col);
            let held = match board.margin {
                crate::lower::NEVER => value,
                margin => value.below(margin).select(value, margin - 1),
            };
            board.cells.set(geometry.cell(position), held);
        });
    }

    /// From two or three sizes, in the order of `by`.
    pub(super) fn extents(&self, sizes: &'a [Expr], scope: &Scope<'a>) -> Extents<'a> {
        let mut extents = [self.l.int(1); 3];
        for (extent, size) in extents[3 - sizes.len()..].iter_mut().zip(sizes) {
            *extent = self.l.number(size, scope);
        }
        self.checked(extents)
    }

    pub(super) fn checked(&self, extents: Extents<'a>) -> Extents<'a> {
        let fit = extents.map(|it| it.between(1, MOST_CELLS));
        let reason = "a board must have from 1 to 250,000,000 cells";
        self.cursor.refuse_if(!(fit[0] & fit[1] & fit[2]), reason);
        let [floors, height, width] = extents.map(|it| it.now().within(EXTENTS));
        let cells = (floors * height).min(MOST_CELLS + 1) * width;
        self.cursor.refuse_if(cells.gt(MOST_CELLS), reason);
        [floors, height, width]
    }

    fn cells(
        &self,
        format: &'a BoardFormat,
        before_text: bool,
        scope: &Scope<'a>,
    ) -> (Extents<'a>, CellSource<'_, 'a>) {
        let extents = (!format.sizes.is_empty()).then(|| self.extents(&format.sizes, scope));
        let next = move || match format.cells {
            CellFormat::Numbers => self.units.number(before_text),
            CellFormat::Digits => self.units.digit(),
            _ => self.units.letter(),
        };
        match (format.cells, extents) {
            _ if format.brackets => self.buffered(format, |cells| self.brackets(format, cells)),
            (CellFormat::Lines, _) => {
                self.load_alphabet(format, scope);
                self.finish_line();
                self.drawing(extents, format.alphabet.is_some())
            }
            (_, Some(extents @ [floors, height, width])) => {
                // No header can claim more memory than the text could fill.
                let room = self.cursor.bytes.len() - self.cursor.at;
                let is_short = (floors * height).min(MOST_CELLS) * width;
                (self.cursor).refuse_if(is_short.gt(room), "it ends before the board does");
                (extents, Box::new(move |_, _| next()))
            }
            (_, None) => self.buffered(format, |cells| self.rows_of_any_size(cells, &next)),
        }
    }

    /// For a board whose size is known only at its end. `read` gives the height and the width.
    fn buffered(
        &self,
        format: &BoardFormat,
        read: impl FnOnce(Array<'a>) -> [Int<'a>; 2],
    ) -> (Extents<'a>, CellSource<'_, 'a>) {
        let width = match format.cells {
            CellFormat::Numbers => Width::I64,
            CellFormat::Digits => Width::U8,
            _ => Width::U32,
        };
        let cells = self.l.b.array("cells_read", width);
        cells.clear();
        let [height, width] = read(cells);
        let extents = self.checked([self.l.int(1), height, width]);
        let cell = move |line, col| cells.get(line * extents[2] + col);
        (extents, Box::new(cell))
    }

    fn rows_of_any_size(&self, cells: Array<'a>, next: &dyn Fn() -> Int<'a>) -> [Int<'a>; 2] {
        let (b, cursor) = (self.l.b, &self.cursor);
        self.finish_line();
        cursor.refuse_if(!cursor.skip_whitespace(), "expected a board");
        let size = ["rows", "columns"].map(|name| b.variable_in(name, Interval::SIZE, 0));
        b.repeat(|done| {
            b.repeat(|ended| {
                ended.unless(cursor.skip_spaces());
                cells.push(next());
            });
            self.end_row(cells, size);
            cursor.takes('\n');
            let start = cursor.at.now();
            let has_row = cursor.skip_spaces();
            cursor.at.set(start);
            done.unless(has_row);
        });
        size
    }

    /// Counts the row that has just been added to `cells`.
    pub(super) fn end_row(&self, cells: Array<'a>, [height, width]: [Int<'a>; 2]) {
        self.l.b.unless(height, || width.set(cells.len()));
        height.increase(1);
        let is_uneven = cells.len().is_not(height * width);
        (self.cursor).refuse_if(is_uneven, "the rows of the board are uneven");
    }

    /// Leaves the line that the numbers before the board stand on.
    fn finish_line(&self) {
        let cursor = &self.cursor;
        let is_within = cursor
            .at
            .gt(0)
            .and(|| cursor.bytes.get(cursor.at - 1).is_not(NEWLINE));
        self.l.b.when(is_within, || {
            cursor.refuse_if(cursor.skip_spaces(), "the board must start a line");
            cursor.takes('\n');
        });
    }

    pub(super) fn load_alphabet(&self, format: &'a BoardFormat, scope: &Scope<'a>) {
        if let Some(chars) = &format.alphabet {
            let (chars, alphabet) = (self.l.list(chars, scope), self.lines.alphabet);
            alphabet.clear();
            (self.l).each(&chars, &Type::Char, &|it| alphabet.push(it.scalar()));
        }
    }
}
