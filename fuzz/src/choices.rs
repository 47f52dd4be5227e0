//! An input read as a series of choices. One that has run out always picks the first, so a generator comes to an end.

pub struct Choices<'a>(pub &'a [u8]);

impl Choices<'_> {
    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        let (taken, rest) = self.0.split_at(self.0.len().min(if bound > 256 { 2 } else { 1 }));
        self.0 = rest;
        taken.iter().fold(0, |number, byte| number * 256 + usize::from(*byte)) % bound
    }

    pub fn pick<'t, T>(&mut self, options: &'t [T]) -> &'t T {
        &options[self.below(options.len())]
    }

    /// One of the options that ` | ` divides.
    pub fn among(&mut self, options: &str) -> String {
        self.pick(&options.split(" | ").collect::<Vec<_>>()).trim().into()
    }

    /// A shape with each `§` filled in.
    pub fn fill(&mut self, shapes: &str, mut part: impl FnMut(&mut Self) -> String) -> String {
        self.among(shapes).split('§').map(String::from).reduce(|text, rest| text + &part(self) + &rest).unwrap()
    }
}
