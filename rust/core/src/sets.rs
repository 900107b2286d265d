/// Disjoint sets of numbers, each of which points towards the one that stands for its set.
#[derive(Default)]
pub struct Sets(pub Vec<usize>);

impl Sets {
    pub fn root(&mut self, mut number: usize) -> usize {
        while self.0[number] != number {
            self.0[number] = self.0[self.0[number]];
            number = self.0[number];
        }
        number
    }
}
