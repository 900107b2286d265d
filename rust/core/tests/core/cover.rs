//! Far colour and normal maps, and paged paint.
