/// Declares a stamp node's setters, as `setters!` does, and all that the stamp nodes have in common.
macro_rules! stamp_api {
    ($class:ident; $($setter:ident($field:ident: $type:ty) => $checked:expr;)* { $($items:tt)* }) => {
        $crate::setters::setters! { $class;
            set_auto_apply(auto_apply: bool) => Ok(auto_apply);
            $($setter($field: $type) => $checked;)*
            {
                $($items)*

                /// Emitted when `apply` has written this stamp, by itself or not, and the first time that it finds it in the map already. An `apply` in a handler does not emit it again.
                #[signal]
                fn applied();

                #[func]
                fn set_preview(&mut self, preview: bool) {
                    let was_shown = std::mem::replace(&mut self.preview, preview);
                    self.changed();
                    if was_shown && !preview && self.base().is_node_ready() {
                        life::enlist(&mut self.base_mut().clone().upcast());
                    }
                }

                #[func]
                fn get_terrain(&self) -> Option<Gd<TileTerrain>> {
                    self.terrain_link.get()
                }

                #[func]
                fn set_terrain(&mut self, terrain: Option<Gd<TileTerrain>>) {
                    self.terrain_link = Link::to(terrain);
                }

                /// Writes this stamp into the maps of its terrains, which record that. If a map holds it already, with these settings and in this place, nothing changes, unless `again` is `true`.
                #[func(gd_self)]
                fn apply(mut this: Gd<Self>, #[opt(default = false)] again: bool) -> godot::global::Error {
                    $crate::report::attempt_with_code(concat!(stringify!($class), ".apply"), || life::apply(&mut this, again))
                }

                /// Takes the record of this stamp out of the maps of its terrains, so that the same stamp can be applied there afresh. The ground stays as it is. Call it before the node is moved, changed or freed.
                #[func(gd_self)]
                fn forget(mut this: Gd<Self>) -> godot::global::Error {
                    $crate::report::attempt_with_code(concat!(stringify!($class), ".forget"), || life::forget(&mut this))
                }

                /// Returns `true` if the maps under it hold this stamp, with these settings and in this place.
                #[func(gd_self)]
                fn is_applied(this: Gd<Self>) -> bool {
                    life::is_applied(&this)
                }

                /// Returns the terrains that `apply` would change, or none if it would fail.
                #[func(gd_self)]
                fn get_terrains(this: Gd<Self>) -> Array<Gd<TileTerrain>> {
                    life::stamps(&this).into_iter().flatten().map(|(terrain, _)| terrain).collect()
                }

                #[func(gd_self)]
                fn _apply_waiting(this: Gd<Self>) {
                    life::apply_waiting(&this.upcast());
                }

                #[func(gd_self)]
                fn _apply_by_itself(mut this: Gd<Self>) {
                    if this.bind().auto_apply && !this.bind().preview {
                        life::apply_by_itself(&mut this);
                    }
                }

                #[func]
                fn _on_source_changed(&mut self) {
                    self.state.preview.forget();
                }
            }
        }

        impl life::StampNode for $class {
            fn recipe(this: &Gd<Self>) -> Outcome<Recipe> {
                this.bind().own_recipe()
            }

            fn state(&mut self) -> &mut life::State {
                &mut self.state
            }

            fn refresh(&mut self) {
                self.changed();
            }

            fn wants_preview(&self) -> bool {
                self.preview
            }
        }
    };
}
pub(super) use stamp_api;
