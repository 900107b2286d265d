//! The scene that a bake builds.

use godot::classes::geometry_instance_3d::ShadowCastingSetting as Shadows;
use godot::classes::{GeometryInstance3D, Material, MeshInstance3D};
use godot::prelude::*;

use super::destination::Destination;
use super::detach::Detacher;
use super::job::Options;
use super::subject::Source;

pub struct Stage {
    pub root: Gd<Node3D>,
    pub options: Options,
    /// For glTF: the metres that a pixel of its textures covers.
    pub gltf_texel: Option<f32>,
    pub plain_water: Option<Gd<Material>>,
    pub detacher: Detacher,
    /// For glTF: empty nodes, each with the node whose mesh it is to share.
    pub sharers: Vec<(Gd<Node3D>, Gd<MeshInstance3D>)>,
}

impl Stage {
    pub fn new(to: &Destination, transform: Transform3D, options: Options, gltf_texel: Option<f32>) -> Self {
        let mut root = Node3D::new_alloc();
        root.set_name(&to.title());
        root.set_transform(transform);
        Self {
            root,
            options,
            gltf_texel,
            plain_water: None,
            detacher: Detacher::new(to.texture_prefix()),
            sharers: Vec::new(),
        }
    }

    pub fn adopt(&self, parent: &Gd<impl Inherits<Node>>, name: &str, node: &Gd<impl Inherits<Node>>) {
        let mut node = node.clone().upcast::<Node>();
        node.set_name(name);
        parent.clone().upcast::<Node>().add_child_ex(&node).force_readable_name(true).done();
        node.set_owner(&self.root);
    }

    /// Adds a node to one of a source's groups, which are made as they are needed.
    pub fn add(&self, source: &Source, group: &str, name: &str, node: &Gd<impl Inherits<Node>>) {
        let place = self.root.get_transform().affine_inverse() * source.seen.transform;
        let own = source.folder.as_ref().map_or(self.root.clone(), |it| self.folder(&self.root, it, place));
        self.adopt(&self.folder(&own, group, Transform3D::IDENTITY), name, node);
    }

    /// As [`Self::add`], on the source's render layers and with its shadows.
    pub fn add_drawn(
        &self,
        source: &Source,
        group: &str,
        name: &str,
        node: &Gd<GeometryInstance3D>,
        casts: bool,
    ) {
        let mut node = node.clone();
        node.set_layer_mask(source.seen.render_layers);
        node.set_cast_shadows_setting(if casts { source.seen.shadows } else { Shadows::OFF });
        node.set_visible(casts || source.seen.shadows != Shadows::SHADOWS_ONLY);
        self.add(source, group, name, &node);
    }

    fn folder(&self, parent: &Gd<Node3D>, name: &str, transform: Transform3D) -> Gd<Node3D> {
        parent.try_get_node_as(name).unwrap_or_else(|| {
            let mut folder = Node3D::new_alloc();
            folder.set_transform(transform);
            self.adopt(parent, name, &folder);
            folder
        })
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.root.clone().free();
    }
}
