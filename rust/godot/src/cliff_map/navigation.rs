//! Asking the terrain that carries the ground for navigation, so that two nodes never build it twice.

use godot::prelude::*;

use super::CliffMap;
use crate::link::Link;
use crate::terrain::{NavigationRequest, TileTerrain};

/// A request that stands until this is dropped.
pub(super) struct Requested {
    carrier: Link<TileTerrain>,
    request: NavigationRequest,
}

impl Drop for Requested {
    fn drop(&mut self) {
        let owner = self.request.owner;
        self.carrier.get().into_iter().for_each(|mut it| it.bind_mut().request_navigation(owner, None));
    }
}

#[godot_api(secondary)]
impl CliffMap {
    #[func(gd_self)]
    fn _on_navigation_updated(this: Gd<Self>) {
        this.signals().navigation_updated().emit();
    }
}

impl CliffMap {
    pub(super) fn request_navigation(&mut self, mut carrier: Gd<TileTerrain>) {
        let request = (self.navigation_enabled && !self.has_left_world).then(|| NavigationRequest {
            owner: self.base().instance_id(),
            agent_radius: self.navigation_agent_radius,
            height_tolerance: self.navigation_height_tolerance,
            layers: self.navigation_layers as u32,
        });
        let link = Link::to(Some(carrier.clone()));
        self.requested.take_if(|it| it.carrier != link || Some(it.request) != request);
        if let (Some(request), None) = (request, &self.requested) {
            carrier.bind_mut().request_navigation(request.owner, Some(request));
            self.requested = Some(Requested { carrier: link, request });
        }
    }
}
