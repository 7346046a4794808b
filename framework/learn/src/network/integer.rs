//! The network in integers, for play.
//!
//! Weights are in 128ths and units in 64ths. Sums wrap, so that any weights give the same bits on
//! every kernel.

use aligned_vec::AVec;
use bluffkit_core::{Wire, WireError};

use super::{Encoding, NARROW, ONE, Perceptron, Shape, WIDE};

const MAGIC: [u8; 4] = *b"BKNN";
const FORMAT: u8 = 1;
/// One, in a dense layer's sums.
const UNIT: i32 = 128 * 64;

/// Trained weights.
#[derive(Clone)]
pub struct Network {
    shape: Shape,
    weights: Vec<i8>,
    first: AVec<[i16; WIDE]>,
    pub(super) second: Dense,
    pub(super) third: Dense,
}

/// A layer whose inputs are bytes.
#[derive(Clone)]
pub(super) struct Dense {
    /// For each four inputs and then each output, their four weights.
    pub(super) weights: AVec<[i8; 4]>,
    pub(super) biases: Vec<i32>,
}

/// Which code runs a [`Network`]. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor has.
    #[default]
    Best,
    /// The one that needs no particular instructions.
    Portable,
}

/// The logits of a position's actions, and the buffers that working them out takes.
#[derive(Clone, Default)]
pub struct Scores {
    kernel: Kernel,
    outputs: Vec<i32>,
    logits: Vec<f32>,
}

impl Scores {
    /// Buffers that are always filled by this kernel.
    pub fn with(kernel: Kernel) -> Scores {
        Scores { kernel, ..Scores::default() }
    }

    /// One for each action of the position last judged.
    pub fn logits(&mut self) -> &mut [f32] {
        &mut self.logits
    }
}

impl Network {
    pub(crate) fn rounded(shape: Shape, floats: &Perceptron) -> Network {
        let round = |weight: &f32| libm::roundf(128.0 * weight).clamp(-127.0, 127.0) as i8;
        Network::new(shape, floats.weights.iter().map(round).collect())
    }

    fn new(shape: Shape, weights: Vec<i8>) -> Network {
        let [first, second, third] = shape.split(&weights);
        Network {
            first: AVec::from_iter(
                0,
                first.as_chunks::<WIDE>().0.iter().map(|row| row.map(i16::from)),
            ),
            second: Dense::new(second, WIDE, NARROW),
            third: Dense::new(third, NARROW, shape.outputs()),
            shape,
            weights,
        }
    }

    /// Opens what [`Network::save`] gave.
    pub fn open(bytes: &[u8]) -> Result<Network, WireError> {
        let refuse = |cause: &str| Err(WireError::new(cause));
        let Some(body) = bytes.strip_prefix(&MAGIC) else { return refuse("it is not a network") };
        let body = match body {
            [FORMAT, body @ ..] => body,
            [other, ..] => {
                return refuse(&format!("it has format {other}, and this program reads {FORMAT}"));
            }
            [] => return refuse("it is cut short"),
        };
        match <(Shape, Vec<i8>)>::decode(body)? {
            (shape, weights) if weights.len() == shape.weights() => {
                Ok(Network::new(shape, weights))
            }
            _ => refuse("it has the wrong number of weights"),
        }
    }

    /// The same, if it was trained for this shape.
    pub fn load(bytes: &[u8], shape: Shape) -> Result<Network, WireError> {
        let cause = "it was trained for another game, or another version of its encoding";
        Some(Network::open(bytes)?)
            .filter(|network| network.shape == shape)
            .ok_or_else(|| WireError::new(cause))
    }

    /// The shape of the encoding that it was trained for.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The network as bytes: one for each weight, after a short heading.
    pub fn save(&self) -> Vec<u8> {
        (MAGIC, FORMAT, self.shape, self.weights.clone()).to_wire()
    }

    /// Scores a position's actions, and returns its value, from about -1 (lost) to 1 (won).
    pub fn judge(&self, encoding: &Encoding, scores: &mut Scores) -> f32 {
        let Scores { kernel, outputs, logits } = scores;
        outputs.resize(self.shape.outputs(), 0);
        self.run(*kernel, encoding.inputs(), outputs);
        let add = |sum: i64, &(key, x): &(u16, i8)| {
            sum + i64::from(outputs[usize::from(key)]) * i64::from(x)
        };
        let scale = (UNIT * i32::from(ONE)) as f32;
        logits.clear();
        logits.extend(encoding.actions().map(|keys| keys.iter().fold(0, add) as f32 / scale));
        outputs[usize::from(self.shape.keys)] as f32 / UNIT as f32
    }

    fn run(&self, kernel: Kernel, inputs: &[(u16, i8)], outputs: &mut [i32]) {
        #[cfg(target_arch = "x86_64")]
        if kernel == Kernel::Best && is_x86_feature_detected!("avx2") {
            #[expect(unsafe_code, reason = "the kernel is chosen at run time")]
            // SAFETY: the processor has the feature that the function is compiled with.
            return unsafe { super::avx2::run(self, inputs, outputs) };
        }
        let _ = kernel;
        let mut narrow = [0; NARROW];
        self.second.multiply(&self.wide(inputs), &mut narrow);
        self.third.multiply(&narrow.map(activate), outputs);
    }

    /// The first layer, which the compiler vectorises well by itself.
    #[inline(always)]
    pub(super) fn wide(&self, inputs: &[(u16, i8)]) -> [u8; WIDE] {
        const PART: usize = 128;
        let mut units = [0; WIDE];
        for (part, units) in units.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
            let mut sums = [16i16; PART];
            for &(row, x) in inputs.iter().chain(&[(self.shape.inputs, ONE)]) {
                let weights = &self.first[usize::from(row)].as_chunks::<PART>().0[part];
                for lane in 0..PART {
                    sums[lane] = sums[lane].wrapping_add(weights[lane] * i16::from(x));
                }
            }
            for lane in 0..PART {
                units[lane] = (sums[lane] >> 5).clamp(0, 127) as u8;
            }
        }
        units
    }
}

#[inline(always)]
pub(super) fn activate(sum: i32) -> u8 {
    ((sum + 64) >> 7).clamp(0, 127) as u8
}

impl Dense {
    fn new(rows: &[i8], inputs: usize, outputs: usize) -> Dense {
        let four = |at: usize| {
            std::array::from_fn(|k| rows[(at / outputs * 4 + k) * outputs + at % outputs])
        };
        Dense {
            weights: AVec::from_iter(0, (0..inputs / 4 * outputs).map(four)),
            biases: rows[inputs * outputs..].iter().map(|&bias| 64 * i32::from(bias)).collect(),
        }
    }

    fn multiply(&self, inputs: &[u8], sums: &mut [i32]) {
        sums.copy_from_slice(&self.biases);
        let groups = inputs.as_chunks::<4>().0.iter().zip(self.weights.chunks(sums.len()));
        for (four, weights) in groups.filter(|(four, _)| **four != [0; 4]) {
            let four = four.map(i32::from);
            for (sum, four_weights) in sums.iter_mut().zip(weights) {
                *sum += (0..4).map(|k| four[k] * i32::from(four_weights[k])).sum::<i32>();
            }
        }
    }
}
