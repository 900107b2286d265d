//! Distances on the WGS 84 ellipsoid.

pub const RADIUS: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The metres eastwards and southwards that a cell of `degrees` spans at `latitude`.
pub fn metres(degrees: [f64; 2], latitude: f64) -> Option<[f64; 2]> {
    let (sine, cosine) = libm::sincos(latitude.to_radians());
    let squeeze = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
    let across = RADIUS / squeeze.sqrt();
    let along = across * (1.0 - ECCENTRICITY_SQUARED) / squeeze;
    usable([degrees[0].to_radians() * across * cosine, degrees[1].to_radians() * along])
        .filter(|_| latitude.abs() < 90.0)
}

pub fn usable(cell_size: [f64; 2]) -> Option<[f64; 2]> {
    cell_size.iter().all(|side| side.is_finite() && *side > 0.0).then_some(cell_size)
}
