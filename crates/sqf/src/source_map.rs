//! The way back from text that is compiled to what the person typed.

use std::ops::Range;

use tickscope_base::source::Span;

#[derive(Clone, Debug)]
pub struct SourceMap {
    /// Never empty, and sorted by `start`.
    pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    /// Where it begins in the compiled text.
    start: u32,
    origin: Span,
    /// Whether it was copied byte for byte. If not, all of it points at the whole of `origin`.
    copied: bool,
}

impl SourceMap {
    /// For text copied from `origin`.
    pub fn copied(origin: Span) -> Self {
        Self { pieces: vec![Piece { start: 0, origin, copied: true }] }
    }

    /// For text that `origin` made, such as a macro's body or the argument of `compile`.
    pub fn generated(origin: Span) -> Self {
        Self { pieces: vec![Piece { start: 0, origin, copied: false }] }
    }

    /// Says that the text from `start` on was copied from `origin`.
    pub fn push_copied(&mut self, start: usize, origin: Span) {
        self.pieces.pop_if(|last| last.start as usize == start);
        if let Some(last) = self.pieces.last_mut()
            && last.copied
            && (last.origin.file, last.origin.end) == (origin.file, origin.start)
            && start - last.start as usize == last.origin.range().len()
        {
            last.origin.end = origin.end;
        } else {
            self.pieces.push(Piece { start: start as u32, origin, copied: true });
        }
    }

    /// Says that the text from `start` on was made by `origin`.
    pub fn push_generated(&mut self, start: usize, origin: Span) {
        self.pieces.pop_if(|last| last.start as usize == start);
        if self.pieces.last().is_none_or(|last| last.copied || last.origin != origin) {
            self.pieces.push(Piece { start: start as u32, origin, copied: false });
        }
    }

    /// Says that the text from `start` on is the text that `other` maps.
    pub fn push_map(&mut self, start: usize, other: &Self) {
        for piece in &other.pieces {
            let push = if piece.copied { Self::push_copied } else { Self::push_generated };
            push(self, start + piece.start as usize, piece.origin);
        }
    }

    pub fn bytes(&self) -> usize {
        20 * self.pieces.len()
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let index = self.pieces.partition_point(|piece| piece.start as usize <= range.start);
        let Piece { start, origin, copied } = self.pieces[index.saturating_sub(1)];
        let shift = |offset: usize| (origin.start + (offset as u32).saturating_sub(start)).min(origin.end);
        if copied { Span { file: origin.file, start: shift(range.start), end: shift(range.end) } } else { origin }
    }
}
