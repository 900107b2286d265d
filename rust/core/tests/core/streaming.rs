//! Background work, viewers and areas that are switched off.
