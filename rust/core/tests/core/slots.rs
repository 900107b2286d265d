use highground_core::slots::{self, Step};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::random::cases;

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_steps_leave_the_wanted_items(mut held in vec(0..6u8, 0..12), mut wanted in vec(0..6u8, 0..12)) {
        for step in slots::steps(&held, &wanted) {
            match step {
                Step::Pop { slot } => prop_assert_eq!(held.pop().map(|_| held.len()), Some(slot)),
                Step::Put { slot, wanted: at } if slot == held.len() => held.push(wanted[at]),
                Step::Put { slot, wanted: at } => held[slot] = wanted[at],
            }
        }
        held.sort_unstable();
        wanted.sort_unstable();
        prop_assert_eq!(held, wanted);
    }
}

#[test]
fn one_item_more_or_less_takes_at_most_two_steps_wherever_it_is() {
    let all = Vec::from_iter(0..100);
    assert_eq!(slots::steps(&all[1..], &all), [Step::Put { slot: 99, wanted: 0 }]);
    assert_eq!(slots::steps(&all, &all[1..]), [Step::Pop { slot: 99 }, Step::Put { slot: 0, wanted: 98 }]);
}
