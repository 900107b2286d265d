//! The comparison with the peers, as Markdown.

use std::collections::BTreeMap;

use super::peers::{Conditions, Figures};

const MILLISECONDS: (&str, f64) = ("ms", 1e-3);
const MICROSECONDS: (&str, f64) = ("µs", 1.0);
const NANOSECONDS: (&str, f64) = ("ns", 1e3);

/// Each row's title, its name in `measure.gd`, and its unit.
const ROWS: [(&str, &str, (&str, f64)); 12] = [
    ("Crater of 4 m", "crater4", MICROSECONDS),
    ("Crater of 16 m", "crater16", MICROSECONDS),
    ("Build", "build", MILLISECONDS),
    ("Load", "load", MILLISECONDS),
    ("Save", "save", MILLISECONDS),
    ("Height", "height", NANOSECONDS),
    ("Height in a batch", "batch", NANOSECONDS),
    ("Ray of 60 m", "ray", MICROSECONDS),
    ("Physics ray", "physics_ray", MICROSECONDS),
    ("Frame with no edits", "idle", MICROSECONDS),
    ("Memory", "memory", ("MB", 1.0)),
    ("Frame", "frame", MILLISECONDS),
];

pub fn render(all: &BTreeMap<Conditions, Figures>) -> String {
    let mut lines = Vec::new();
    for (Conditions { is_rendered, physics }, figures) in all {
        let mode = if *is_rendered { "Rendered" } else { "Headless" };
        lines.push(format!("| {mode}, {physics} | Highground | Terrain3D | Ratio | HTerrain | Floor |"));
        lines.push("|---|---|---|---|---|---|".into());
        for (title, measure, (unit, scale)) in ROWS {
            let [own, terrain3d, hterrain, floor] =
                ["highground", "terrain3d", "hterrain", "floor"].map(|name| best(figures, name, measure));
            let Some(own) = own else { continue };
            let ratio = terrain3d.filter(|_| own > 0.0).map(|it| it / own);
            let cells = [Some(own * scale), terrain3d.map(|it| it * scale), ratio]
                .into_iter()
                .chain([hterrain, floor].map(|it| it.map(|it| it * scale)))
                .map(|it| it.map(number).unwrap_or_default());
            lines.push(format!("| {title}, {unit} | {} |", Vec::from_iter(cells).join(" | ")));
        }
        lines.push(String::new());
    }
    lines.join("\n")
}

/// The median of the rounds, with the setting that has the least.
fn best(figures: &Figures, contender: &'static str, measure: &str) -> Option<f64> {
    let median =
        |rounds: &Vec<f64>| *rounds.clone().select_nth_unstable_by(rounds.len() / 2, f64::total_cmp).1;
    figures.get(&(contender, measure.into()))?.values().map(median).min_by(f64::total_cmp)
}

fn number(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 20.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_is_shown_at_its_best_setting() {
        let mut figures = Figures::new();
        figures.insert(("highground", "build".into()), [("default", vec![9e3, 2e3, 1e3])].into());
        figures.insert(
            ("terrain3d", "build".into()),
            [("64", vec![1e3, 8e4, 9e4]), ("256", vec![5e4; 3])].into(),
        );
        let table = render(&[(Conditions { is_rendered: false, physics: "Jolt" }, figures)].into());
        assert_eq!(table.lines().skip(2).collect::<Vec<_>>(), ["| Build, ms | 2.0 | 50 | 25 |  |  |"]);
    }
}
