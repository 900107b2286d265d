/// Declares a stamp node's setters, as `setters!` does, and all that the stamp nodes have in common.
macro_rules! stamp_api {
    ($class:ident; $($setter:ident($field:ident: $type:ty) => $checked:expr;)* { $($items:tt)* }) => {
        $crate::setters::setters! { $class;
            set_auto_apply(auto_apply: bool) => Ok(auto_apply);
            set_preview(preview: bool) => Ok(preview);
            $($setter($field: $type) => $checked;)*
            {
                $($items)*

                /// Emitted when `apply` has run, by itself or not, and the map holds this stamp. It may have held it already.
                #[signal]
                fn applied();

                #[func]
                fn get_terrain(&self) -> Option<Gd<TileTerrain>> {
                    self.terrain_link.get()
                }

                #[func]
                fn set_terrain(&mut self, terrain: Option<Gd<TileTerrain>>) {
                    self.terrain_link = Link::to(terrain);
                }

                /// Writes this stamp into the maps of its terrains, which record that. If a map holds it already, with these settings and in this place, nothing changes.
                #[func(gd_self)]
                fn apply(mut this: Gd<Self>) -> godot::global::Error {
                    $crate::report::attempt_with_code(concat!(stringify!($class), ".apply"), || {
                        life::apply(&mut this)?;
                        this.emit_signal("applied", &[]);
                        Ok(())
                    })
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

            fn wants_preview(&self) -> bool {
                self.preview
            }
        }
    };
}
pub(super) use stamp_api;
