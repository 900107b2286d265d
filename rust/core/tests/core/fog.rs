use glam::DVec2;
use highground_core::edit;
use highground_core::fog::{Cone, Fog, Grid, Stance, State, Team, Teams, Update, Viewer};
use highground_core::grid::{FogCell, Local};
use highground_core::map::{Heights, Levels, MAX_SIDE, Map, Pose, Prop, SightBlockers};
use highground_core::props::{self, Blocking, Kind, Kinds};
use proptest::prelude::*;

use crate::fog_rule::{Cells, Rule};
use crate::random::{self, block, cases, circle, drawn, flat, place};

pub fn team(number: i64) -> Team {
    Team::new("team", number).unwrap()
}

pub fn viewer(x: f64, z: f64, radius: f64) -> Viewer {
    Viewer::new(Local::new(x, z), radius, team(0))
}

pub struct Game {
    pub map: Map,
    pub fog: Fog,
    kinds: Kinds,
    stride: i32,
    eye_height: Option<f64>,
}

impl Game {
    pub fn on(map: Map) -> Self {
        let tree = |radius, blocking| Kind { radius, blocking, ..Kind::default() };
        let kinds = Kinds::new(vec![
            tree(0.3, Blocking::SIGHT),
            tree(2.4, Blocking(7)),
            tree(3.0, Blocking::WALKING),
        ]);
        Self { map, fog: Fog::default(), kinds, stride: 1, eye_height: None }
    }

    pub fn update(&mut self, viewers: &[Viewer], elapsed: f64) {
        self.set(viewers);
        let (map, kinds) = (&self.map, &|| self.kinds.clone());
        self.fog.update(&Update { map, kinds, eye_height: self.eye_height, elapsed, snaps: true }).unwrap();
    }

    fn set(&mut self, viewers: &[Viewer]) {
        let grid = Grid::new(self.map.layout(), self.stride.into()).unwrap();
        self.fog.fit(grid);
        self.fog.set_viewers(0, viewers.iter().map(|viewer| Some(Stance::new(&grid, viewer).unwrap())));
    }

    fn cells(&self, team: Team, least: State) -> Cells {
        self.fog.grid().cells().iter().filter(|&cell| self.fog.state(team, cell) >= least).collect()
    }

    fn rule(&self) -> Rule<'_> {
        Rule::new(&self.map, &self.kinds, self.stride, self.eye_height)
    }

    fn state(&self, number: i64, x: i32, z: i32) -> State {
        self.fog.state(team(number), FogCell::new(x, z))
    }

    /// `#` where team 0 sees.
    fn picture(&self) -> Vec<String> {
        let size = self.fog.grid().size();
        let mark = |x, z| if self.state(0, x, z) == State::Visible { '#' } else { '.' };
        (0..size.y).map(|z| (0..size.x).map(|x| mark(x, z)).collect()).collect()
    }
}

type Scout = (Viewer, Option<(f64, f64)>);

/// Its place is a share of the map's extent, and its radius is in fog cells.
fn scout() -> impl Strategy<Value = Scout> {
    let radius = prop_oneof![4 => 0.0..16.0, 2 => (0..33).prop_map(f64::from), 1 => 15.0..50.0];
    let cone = prop::option::weighted(
        0.2,
        ((-4..4).prop_map(|it| it * 45 + it % 3), prop::sample::select(vec![1, 60, 90, 180, 181, 270])),
    );
    let traits =
        (prop::bool::weighted(0.8), prop::bool::weighted(0.1), prop::sample::select(vec![0i16, 0, 0, 1]));
    (place(), radius, prop::sample::select(vec![0, 1, 31]), traits, cone).prop_map(
        |(place, radius, number, (explores, is_flying, eye_levels), cone)| {
            let cone = cone.map(|(heading, width)| (f64::from(heading), f64::from(width)));
            let made =
                cone.and_then(|(heading, width)| Cone::new(DVec2::from_angle(heading.to_radians()), width));
            (
                Viewer {
                    at: Local(place),
                    radius,
                    team: team(number),
                    explores,
                    is_flying,
                    eye_levels,
                    cone: made,
                },
                cone,
            )
        },
    )
}

fn on_map(game: &Game, (viewer, cone): Scout) -> Scout {
    let spacing = f64::from(game.map.layout().cell_size()) * f64::from(game.stride);
    (Viewer { at: random::at(&game.map, viewer.at.0), radius: viewer.radius * spacing, ..viewer }, cone)
}

/// Lone pillars, pits and blockers on bumpy ground, which make many exact corners.
fn speckled() -> impl Strategy<Value = Game> {
    let settings = (prop::sample::select(vec![1, 1, 1, 2, 3]), prop::option::weighted(0.25, 0.0..2.0));
    ((20..140, 20..80), prop::sample::select(vec![0.3f32, 1.0, 2.0]), 6u64..200, any::<u64>(), settings)
        .prop_map(|((width, depth), cell_size, rarity, seed, (stride, eye_height))| {
            let mut map = flat(width, depth, cell_size);
            let area = map.layout().samples();
            let roll =
                |at, salt: u8| xxhash_rust::xxh3::xxh3_64_with_seed(format!("{at:?}{salt}").as_bytes(), seed);
            map.update::<Levels>(area, |at, _| {
                [1, 2, -1].get((roll(at, 0) % rarity) as usize).map_or(0, |&it| it)
            });
            map.update::<SightBlockers>(area, |at, _| (roll(at, 1) % rarity == 0).into());
            map.update::<Heights>(area, |at, _| {
                (roll(at, 2) % 4) as f32 / 4.0 + (at.x as f32 * 0.2).sin() * 2.0
            });
            Game { stride, eye_height, ..Game::on(map) }
        })
}

#[derive(Clone, Debug)]
enum Event {
    Add(Scout),
    Free(usize),
    Step(usize, DVec2),
    Join(usize, usize),
    Defect(usize, i64),
    Edit(Vec<random::Edit>),
    Block(DVec2, bool),
    Plant(DVec2, i64),
    Fell(DVec2),
    Share(i64, i64, bool),
    Reset(i64),
    /// Viewers that are replaced before any update.
    Draft(usize),
    Update,
}

fn event() -> impl Strategy<Value = Event> {
    let (who, side) = (0usize..99, || prop::sample::select(vec![0i64, 1, 31]));
    prop_oneof![
        4 => scout().prop_map(Event::Add),
        1 => who.clone().prop_map(Event::Free),
        4 => (who.clone(), (-2.0..2.0, -2.0..2.0)).prop_map(|(who, way)| Event::Step(who, way.into())),
        2 => (who.clone(), who.clone()).prop_map(|(who, other)| Event::Join(who, other)),
        1 => (who.clone(), side()).prop_map(|(who, side)| Event::Defect(who, side)),
        3 => random::edits(3).prop_map(Event::Edit),
        1 => (place(), any::<bool>()).prop_map(|(at, is_on)| Event::Block(at, is_on)),
        3 => (place(), 0i64..3).prop_map(|(at, kind)| Event::Plant(at, kind)),
        1 => place().prop_map(Event::Fell),
        1 => (side(), side(), prop::bool::weighted(0.7)).prop_map(|(from, to, is_on)| Event::Share(from, to, is_on)),
        1 => side().prop_map(Event::Reset),
        1 => who.prop_map(Event::Draft),
        5 => Just(Event::Update),
    ]
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}", (self.map.layout(), self.stride, self.eye_height))
    }
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn a_viewer_sees_what_the_rule_says(mut game in speckled(), scouts in prop::collection::vec(scout(), 8)) {
        for scout in scouts {
            let (viewer, cone) = on_map(&game, scout);
            game.update(&[viewer], 0.0);
            let (seen, expected) = (game.cells(viewer.team, State::Visible), game.rule().seen_by(&viewer, cone));
            prop_assert!(seen == expected, "{viewer:?}: {:?}", seen.symmetric_difference(&expected));
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn any_run_of_events_leaves_what_the_rule_says(mut game in speckled(), events in prop::collection::vec(event(), 70)) {
        let (mut scouts, mut shared) = (Vec::<Scout>::new(), Vec::new());
        let mut explored = vec![Cells::new(); 32];
        for event in events {
            let (count, layout) = (scouts.len(), *game.map.layout());
            let round = |at: DVec2, cells: f64| {
                let at = at * layout.extent();
                circle(at.x, at.y, cells * f64::from(layout.cell_size()), 0.0)
            };
            let viewers: Vec<_> = scouts.iter().map(|it| it.0).collect();
            match event {
                Event::Add(scout) => scouts.push(on_map(&game, scout)),
                Event::Edit(edits) => edits.iter().for_each(|edit| edit.apply(&mut game.map)),
                Event::Block(at, is_on) => edit::set_sight_blocker(&mut game.map, &round(at, 3.0), is_on).unwrap(),
                Event::Plant(at, kind) => {
                    let at = Local(at.clamp(DVec2::ZERO, DVec2::ONE) * layout.extent());
                    let pose = Pose { at, turn: 0.0, scale: 1.5, lift: 0.0 };
                    game.map.add_prop(Prop::new(&layout, kind, pose).unwrap()).unwrap();
                }
                Event::Fell(at) => game.map.remove_props(&props::selected(&game.map, &round(at, 30.0))).unwrap(),
                Event::Share(from, to, is_on) => {
                    shared.retain(|&pair| pair != (team(from), team(to)));
                    shared.extend(is_on.then_some((team(from), team(to))));
                    game.fog.share_vision(team(from), team(to), is_on);
                }
                Event::Reset(side) => {
                    explored[side as usize].clear();
                    game.fog.reset(team(side).into());
                }
                Event::Update => {
                    game.update(&viewers, 0.0);
                    let rule = game.rule();
                    let sights: Vec<_> = scouts.iter().map(|(it, cone)| (it, rule.seen_by(it, *cone))).collect();
                    for side in [0, 1, 31].map(team) {
                        let own = || sights.iter().filter(|(it, _)| it.team == side || shared.contains(&(it.team, side)));
                        let visible: Cells = own().flat_map(|it| it.1.clone()).collect();
                        explored[side.index()].extend(own().filter(|it| it.0.explores).flat_map(|it| it.1.clone()));
                        prop_assert!(game.cells(side, State::Visible) == visible);
                        prop_assert!(game.cells(side, State::Explored) == &explored[side.index()] | &visible);
                    }
                }
                _ if count == 0 => {}
                Event::Free(who) => drop(scouts.remove(who % count)),
                Event::Step(who, way) => scouts[who % count].0.at.0 += way,
                Event::Join(who, other) => scouts[who % count] = scouts[other % count],
                Event::Defect(who, side) => scouts[who % count].0.team = team(side),
                Event::Draft(first) => game.set(&viewers[first % count..]),
            }
        }
    }
}

#[test]
fn each_corner_of_a_long_map_sees_a_quarter_disc() {
    // The cells with x, z >= 0 and x² + z² <= r², from Gauss's circle numbers 441, 2821 and 51433.
    for (radius, count) in [(12, 123), (30, 736), (128, 12987)] {
        for (x, z) in [(0, 0), (199, 0), (0, 129), (199, 129)] {
            let mut game = Game::on(flat(200, 130, 0.3));
            game.update(
                &[viewer(f64::from(x) * 0.3, f64::from(z) * 0.3, f64::from(radius as f32 * 0.3))],
                0.0,
            );
            let seen = game.cells(team(0), State::Visible);
            assert_eq!(seen.len(), count);
            assert!(seen.iter().all(|it| (it.x - x).pow(2) + (it.z - z).pow(2) <= radius * radius));
        }
    }
}

#[test]
fn the_widest_viewer_follows_the_rule() {
    let mut game = Game::on(flat(270, 200, 1.0));
    game.map.update::<Levels>(game.map.layout().samples(), |at, _| {
        ((at.x * 7919 + at.z * at.z * 31) % 401 == 0).into()
    });
    let tower = viewer(8.0, 11.0, 256.0);
    game.update(&[tower], 0.0);
    assert!(game.cells(team(0), State::Visible) == game.rule().seen_by(&tower, None));
    assert!(Stance::new(game.fog.grid(), &viewer(0.0, 0.0, 256.1)).is_err());
}

#[test]
fn high_ground_sees_down_and_low_ground_does_not_see_up() {
    let mut game = Game::on(drawn(&["0001100", "0001100"]));
    game.update(&[viewer(0.0, 0.0, 9.0)], 0.0);
    assert_eq!(game.picture(), ["###....", "###...."]);
    game.update(&[viewer(3.0, 0.0, 9.0)], 0.0);
    assert_eq!(game.picture(), ["#######", "#######"]);
}

#[test]
fn a_corner_stops_sight_only_between_two_high_cells() {
    for (rows, expected) in
        [(["010", "000", "000"], ["#..", "##.", "###"]), (["010", "100", "000"], ["#..", "...", "..."])]
    {
        let mut game = Game::on(drawn(&rows));
        game.update(&[viewer(0.0, 0.0, 9.0)], 0.0);
        assert_eq!(game.picture(), expected);
    }
}

#[test]
fn a_blocker_is_seen_and_hides_the_rest_unless_the_viewer_is_higher() {
    let mut game = Game::on(drawn(&["100000", "100000"]));
    edit::set_sight_blocker(&mut game.map, &block((3, 0), (3, 1)), true).unwrap();
    game.update(&[viewer(1.0, 0.0, 9.0)], 0.0);
    assert_eq!(game.picture(), [".###..", ".###.."]);
    game.update(&[viewer(0.0, 0.0, 9.0)], 0.0);
    assert_eq!(game.picture(), ["######", "######"]);
}

#[test]
fn a_crowd_on_one_cell_leaves_nothing_lit_behind() {
    let mut game = Game::on(flat(40, 40, 1.0));
    let crowd: Vec<_> = (0..600).map(|it| viewer(f64::from(it % 25), f64::from(it / 25), 30.0)).collect();
    for count in [600, 257, 1, 0] {
        game.update(&crowd[..count], 0.0);
        assert_eq!(game.state(0, 12, 12) == State::Visible, count > 0);
    }
    assert!(game.cells(team(0), State::Visible).is_empty());
}

#[test]
fn a_reveal_lasts_its_time_from_its_first_update() {
    let mut game = Game::on(drawn(&["0009", "0009"]));
    game.update(&[], 0.0);
    let layout = *game.map.layout();
    game.fog.reveal(&layout, &block((3, 0), (3, 0)), team(0), 0.3, true).unwrap();
    let endless = game.fog.reveal(&layout, &block((0, 1), (1, 1)), team(0), f64::INFINITY, false).unwrap();
    for _ in 0..3 {
        game.update(&[], 0.1);
        assert_eq!(game.picture(), ["...#", "##.."]);
    }
    assert!(game.fog.cancel_reveal(endless) && !game.fog.cancel_reveal(endless));
    game.update(&[], 0.1);
    assert_eq!([game.state(0, 3, 0), game.state(0, 0, 1)], [State::Explored, State::Hidden]);
}

#[test]
fn the_hash_depends_on_what_is_explored_and_not_on_the_order() {
    let hash = |walk: &[Viewer]| {
        let mut game = Game::on(flat(150, 90, 1.0));
        walk.iter().for_each(|&step| game.update(&[step], 0.0));
        game.fog.explored().hash()
    };
    let [a, b, moved] = [viewer(60.0, 60.0, 9.0), viewer(66.0, 62.0, 9.0), viewer(130.0, 62.0, 9.0)];
    assert_eq!(hash(&[a, b]), hash(&[b, a, Viewer { explores: false, ..moved }]));
    assert_ne!(hash(&[b]), hash(&[moved]));
    assert_ne!(hash(&[b]), hash(&[Viewer { team: team(1), ..b }]));
}

#[test]
fn the_largest_map_costs_only_where_viewers_are() {
    let mut game = Game::on(flat(MAX_SIDE, MAX_SIDE, 1.0));
    game.fog.mask();
    game.update(&[viewer(32768.0, 32768.0, 12.0)], 0.0);
    game.fog.explore_all(Teams(2));
    assert_eq!([game.state(0, 32760, 32760), game.state(1, 5, 5)], [State::Visible, State::Explored]);
    assert_eq!(game.fog.explored().all_tiles().len(), 4);
}
