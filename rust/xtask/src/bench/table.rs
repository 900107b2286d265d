//! The comparison with the peers, as Markdown.

use std::collections::BTreeMap;

use super::peers::{Conditions, Figures};
use crate::harness::runner::JOLT;

/// A name, and how many of it make what `measure.gd` counts in.
type Unit = (&'static str, f64);

const MILLISECONDS: Unit = ("ms", 1e-3);
const MICROSECONDS: Unit = ("µs", 1.0);
const NANOSECONDS: Unit = ("ns", 1e3);

struct Row {
    title: &'static str,
    /// Its name in `measure.gd`.
    measure: &'static str,
    unit: Unit,
    /// The floor's measure that it is held against.
    floor: &'static str,
    /// The least ratio to Terrain3D that Highground means to keep, with GodotPhysics and with Jolt.
    aims: Option<[f64; 2]>,
}

impl Row {
    const fn new(title: &'static str, measure: &'static str, unit: Unit, aims: Option<[f64; 2]>) -> Self {
        Self { title, measure, unit, floor: measure, aims }
    }
}

const LEGEND: &str =
    "Ratio is Terrain3D's best figure over Highground's, so higher is better. The floor is the engine alone.
In a window, a frame with no edits is lost in the noise. docs/performance.md has the method.";
const MEMORY: &str = "memory";
/// Measures from which that of an empty scene or frame has been taken.
const DIFFERENCES: [&str; 4] = ["crater4", "crater16", "idle", MEMORY];
const ROWS: [Row; 12] = [
    Row::new("Crater of 4 m", "crater4", MICROSECONDS, Some([3.0, 5.0])),
    Row::new("Crater of 16 m", "crater16", MICROSECONDS, Some([5.0, 4.0])),
    Row::new("Build", "build", MILLISECONDS, Some([2.0, 1.5])),
    Row { floor: "build", ..Row::new("Load", "load", MILLISECONDS, Some([2.0, 1.5])) },
    Row::new("Save", "save", MILLISECONDS, None),
    Row::new("Height", "height", NANOSECONDS, Some([5.0; 2])),
    Row::new("Height in a batch", "batch", NANOSECONDS, Some([100.0; 2])),
    Row { floor: "height", ..Row::new("Ray of 60 m", "ray", NANOSECONDS, Some([30.0; 2])) },
    Row::new("Physics ray", "physics_ray", NANOSECONDS, None),
    Row::new("Frame with no edits", "idle", MICROSECONDS, None),
    Row::new("Memory", MEMORY, ("MB", 1.0), Some([1.0; 2])),
    Row::new("Drawing a frame", "frame", MILLISECONDS, Some([1.0 / 0.7; 2])),
];

pub fn render(all: &BTreeMap<Conditions, Figures>) -> String {
    let mut lines = Vec::new();
    for (conditions, figures) in all {
        let mode = if conditions.is_rendered { "Rendered" } else { "Headless" };
        let heads = "Highground | Terrain3D | Ratio | Aim | HTerrain | Floor | Times the floor";
        lines.push(format!("| {mode}, {} | {heads} |", conditions.physics));
        lines.push("|---".repeat(8) + "|");
        lines.extend(ROWS.iter().filter_map(|row| line(row, conditions, figures)));
        lines.push(String::new());
    }
    lines.push(LEGEND.into());
    lines.join("\n")
}

fn line(row: &Row, conditions: &Conditions, figures: &Figures) -> Option<String> {
    let Row { title, measure, unit: (unit, scale), floor, aims } = *row;
    let [own, terrain3d, hterrain, floor] =
        [("highground", measure), ("terrain3d", measure), ("hterrain", measure), ("floor", floor)]
            .map(|(contender, measure)| best(figures, contender, measure).map(|it| it * scale));
    let own = own?;
    let divide = |above: Option<f64>, below: Option<f64>| Some(above? / below?).filter(|it| it.is_finite());
    let ratio = divide(terrain3d, Some(own));
    // A software driver keeps in this process what a graphics card would hold.
    let aims = aims.filter(|_| !(measure == MEMORY && conditions.is_rendered));
    let aim = aims.map(|aims| aims[usize::from(conditions.physics == JOLT.name)]);
    let mut cells = [Some(own), terrain3d, ratio, aim, hterrain, floor, divide(Some(own), floor)]
        .map(|it| it.map(number).unwrap_or_default());
    if let Some((ratio, _)) = ratio.zip(aim).filter(|(ratio, aim)| ratio < aim) {
        // Rounded up, it could look like the aim.
        cells[2] = number((ratio * 10.0).floor() / 10.0);
        cells[3] += ", missed";
    }
    Some(format!("| {title}, {unit} | {} |", cells.join(" | ")))
}

/// With the setting that has the least. A busy machine only ever adds time, so a time is that of the best round. A
/// difference can be off either way, and is the median.
fn best(figures: &Figures, contender: &'static str, measure: &str) -> Option<f64> {
    let of_rounds = |rounds: &Vec<f64>| {
        let rank = if DIFFERENCES.contains(&measure) { rounds.len() / 2 } else { 0 };
        *rounds.clone().select_nth_unstable_by(rank, f64::total_cmp).1
    };
    figures.get(&(contender, measure.into()))?.values().map(of_rounds).min_by(f64::total_cmp)
}

fn number(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 20.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(measure: &str, own: Vec<f64>, terrain3d: [Vec<f64>; 2]) -> Vec<String> {
        let mut figures = Figures::new();
        figures.insert(("highground", measure.into()), [("default", own)].into());
        figures.insert(("terrain3d", measure.into()), ["64", "256"].into_iter().zip(terrain3d).collect());
        figures.insert(("floor", "build".into()), [("default", vec![500.0])].into());
        let table = render(&[(Conditions { is_rendered: false, physics: "Jolt" }, figures)].into());
        table.lines().skip(2).take_while(|line| !line.is_empty()).map(String::from).collect()
    }

    #[test]
    fn each_is_timed_at_its_best_setting_and_round() {
        let table = rows("load", vec![9e3, 2e3, 3e3], [vec![9e4, 4e4, 8e4], vec![5e4; 3]]);
        assert_eq!(table, ["| Load, ms | 2.0 | 40 | 20 | 1.5 |  | 0.5 | 4.0 |"]);
    }

    #[test]
    fn memory_is_a_median_and_a_miss_is_marked() {
        let table = rows(MEMORY, vec![1.0, 30.0, 31.0], [vec![2.0, 29.0, 35.0], vec![40.0; 3]]);
        assert_eq!(table, ["| Memory, MB | 30 | 29 | 0.9 | 1.0, missed |  |  |  |"]);
    }
}
