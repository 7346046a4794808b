//! Every property, on seeded mutations of its samples.

use bluffkit_core::{Broken, Rng, Seed};
use bluffkit_tests::{PROPERTIES, Property, hex};

const TRIES: usize = 300;
const WORDS: [&str; 12] =
    ["0", "-1", "255", "4294967296", "1e999", "(", ")", "\"", "é", "\u{202e}", "\r\n", "None"];

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    // Headings are at the start, and would seldom be hit in a long sample.
    let reach = if rng.chance(0.2) { bytes.len().min(40) } else { bytes.len() };
    let start = rng.below(reach + 1);
    let end = bytes.len().min(start + [0, 1, 1, 2, 9, 60][rng.below(6)]);
    let new = match rng.below(7) {
        0 => Vec::new(),
        1 => bytes[start..end].repeat(2),
        2 => WORDS[rng.below(WORDS.len())].into(),
        3 => bytes[rng.below(bytes.len() + 1)..].iter().copied().take(end - start).collect(),
        4 => bytes[start..end].iter().map(|_| rng.bits() as u8).collect(),
        5 => bytes[start..end].iter().map(|byte| byte ^ 1 << rng.below(3)).collect(),
        _ => return bytes.truncate(start),
    };
    bytes.splice(start..end, new);
}

fn try_out(Property { name, check, samples }: &Property) {
    let (samples, mut rng, mut refused) = (samples(), Seed(1).derive(name, 0).rng(), 0);
    for (index, sample) in samples.iter().enumerate() {
        assert!(check(sample), "{name}: sample {index} is refused");
    }
    for sample in samples.iter().cycle().take(TRIES) {
        let mut input = sample.clone();
        (0..=rng.below(2)).for_each(|_| mutate(&mut input, &mut rng));
        let accepted = Broken::catch_all(|| check(&input));
        refused += usize::from(
            !accepted.unwrap_or_else(|cause| panic!("{name}: {cause}\n{}", hex(&input))),
        );
    }
    assert!(refused > 0, "{name}: nothing was refused");
}

#[test]
fn every_reader_keeps_its_property() {
    std::thread::scope(|scope| {
        PROPERTIES.iter().for_each(|property| drop(scope.spawn(|| try_out(property))))
    });
}
