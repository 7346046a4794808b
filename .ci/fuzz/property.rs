//! Fuzzes the property that `PROPERTY` names. One program serves for all, since each is slow to link.
//! With `CORPORA` set it writes every property's samples to a folder of its own there, and exits.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use bluffkit_tests::{PROPERTIES, Property};

static CHOSEN: LazyLock<&Property> = LazyLock::new(|| {
    let name = std::env::var("PROPERTY").expect("set PROPERTY");
    PROPERTIES.iter().find(|property| property.name == name).expect("there is no such property")
});

fn write_samples(corpora: &Path) -> std::io::Result<()> {
    for Property { name, samples, .. } in PROPERTIES {
        std::fs::create_dir_all(corpora.join(name))?;
        for (index, sample) in samples().iter().enumerate() {
            std::fs::write(corpora.join(name).join(format!("sample-{index}")), sample)?;
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(
    init: if let Some(corpora) = std::env::var_os("CORPORA") {
        write_samples(corpora.as_ref()).expect("cannot write the samples");
        std::process::exit(0);
    },
    |bytes: &[u8]| {
        (CHOSEN.check)(bytes);
    }
);
