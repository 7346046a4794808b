//! Game trees in Gambit's format.

use bluffkit_core::Spec;
use bluffkit_solve::{Resources, Settings, solve};

use crate::{Property, REGISTRY, as_text, texts};

pub(crate) const TREES: Property = Property {
    name: "trees_that_are_read_can_be_solved",
    check: |bytes| {
        as_text(bytes, |text| {
            let game = REGISTRY.game(&Spec::named("efg").with("text", format!("{text:?}"))).ok()?;
            let mut settings = Settings::default();
            settings.iterations = Some(10);
            let solution = solve(&game, &settings, None, &Resources::default()).unwrap();
            assert!(solution.measured.unwrap().worth.exploitability().is_finite());
            Some(())
        })
    },
    samples: || {
        texts(&[
            include_str!("../../examples/efg/bluff.efg"),
            include_str!("../../examples/efg/warranty.efg"),
        ])
    },
};
