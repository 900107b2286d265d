use highground_core::fog::{Rates, State};
use highground_core::grid::{Area, FogCell};

use crate::fog::{Game, team, viewer};
use crate::random::flat;

const RATES: Rates = Rates { rise: 1.0, fall: 2.0 };

fn watched() -> Game {
    let mut game = Game::on(flat(150, 90, 1.0));
    game.fog.mask();
    game.update(&[viewer(60.0, 60.0, 20.0)], 0.0);
    game
}

fn texel(game: &mut Game, x: i32, z: i32) -> [u8; 2] {
    let mut texel = [[0; 2]];
    game.fog.mask().read(Area::single(FogCell::new(x, z)), &mut texel);
    texel[0]
}

#[test]
fn fades_do_not_depend_on_the_frame_rate() {
    for frames in [1, 6, 50, 2000] {
        let mut game = watched();
        let pass = |game: &mut Game| (0..frames).for_each(|_| game.fog.fade(0.2 / f64::from(frames), RATES));
        pass(&mut game);
        // The rim rises at the rate, a cell 6 of 20 out is four times as quick, and the middle is lit at once.
        let risen = [80, 66, 60].map(|x| texel(&mut game, x, 60)[0]);
        assert_eq!(risen, [51, 204, 255], "{frames} frames");
        game.fog.end_fades();
        game.update(&[], 0.0);
        pass(&mut game);
        assert_eq!(texel(&mut game, 70, 60), [153, 255], "{frames} frames");
    }
}

#[test]
fn the_cell_under_a_viewer_snaps_however_short_the_frame() {
    let mut game = watched();
    game.fog.fade(0.0, RATES);
    assert_eq!([texel(&mut game, 60, 60), texel(&mut game, 79, 60)], [[255; 2], [0; 2]]);
}

#[test]
fn a_settled_mask_is_the_state_and_then_stops_changing() {
    let mut game = watched();
    let mut copy = vec![[0u8; 2]; 150 * 90];
    let (cells, mut revision) = (game.fog.grid().cells(), 0);
    for turn in 0..160 {
        let torch =
            highground_core::fog::Viewer { explores: false, ..viewer(f64::from(turn.min(99)), 20.0, 7.0) };
        game.update(&[viewer(f64::from(turn.min(99) * 3 % 150), 70.0, 12.0), torch], 0.0);
        game.fog.fade(0.02, RATES);
        let mask = game.fog.mask();
        for area in mask.changed_since(revision) {
            let mut part = vec![[0; 2]; area.count()];
            mask.read(area, &mut part);
            area.iter().zip(part).for_each(|(cell, texel)| copy[cells.position_of(cell)] = texel);
        }
        revision = mask.revision();
    }
    for (cell, texel) in cells.iter().zip(copy) {
        let state = game.fog.state(team(0), cell);
        assert_eq!(
            texel,
            [State::Visible, State::Explored].map(|least| 255 * u8::from(state >= least)),
            "{cell:?}"
        );
    }
    game.fog.fade(0.02, RATES);
    assert_eq!(game.fog.mask().revision(), revision);
}

#[test]
fn another_team_is_shown_at_once() {
    let mut game = watched();
    game.fog.reveal_all(team(1).into(), true);
    game.fog.end_fades();
    game.fog.view(team(1));
    assert_eq!((texel(&mut game, 60, 60), game.fog.mask().floor()), ([0; 2], [255; 2]));
    game.fog.view(team(0));
    assert_eq!((texel(&mut game, 79, 60), game.fog.mask().floor()), ([255; 2], [0; 2]));
}
