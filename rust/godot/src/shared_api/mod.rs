//! Methods that every class with ground has, each declared once by a macro.

mod building;
