use super::Shown;

#[derive(Default)]
pub struct Picture {}

impl Picture {
    pub fn show(&mut self, shown: Option<Shown>) {
        let _ = shown.map(|shown| (shown.mask, shown.frame));
    }
}
