//! The profiler `svm`: a soft-margin support vector machine, with a linear or an RBF kernel.
//!
//! A label scores half the decision value of a machine that separates it from the rest. With two
//! labels there is one machine, and the scores differ by its decision value.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_svm::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Profiler)[0].name, "svm");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod linear;
mod rbf;

use bluffkit_core::profiling::Schema;
use bluffkit_core::{PartError, Registry};
use bluffkit_learn::batch::{self, Classifier, Learner};
use bluffkit_learn::{Dataset, dot};
use ndarray::Array2;

use rbf::Kernel;

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = batch::part("svm", "A support vector machine", "log", |options| {
        Ok(Svm {
            is_linear: options.choice("kernel", &[("linear", true), ("rbf", false)])?,
            c: options.within("c", 1e-6..=1e6)?,
            gamma: options.optional("gamma", 1e-9..=1e6)?,
        })
    });
    registry.add_profiler(
        part.option("kernel", "rbf", "`linear` or `rbf`")
            .option("c", "1", "the cost of a margin error")
            .option(
                "gamma",
                "None",
                "the RBF kernel's; by default 1 / (features × their variance)",
            ),
    )
}

struct Svm {
    is_linear: bool,
    c: f32,
    gamma: Option<f32>,
}

impl Learner for Svm {
    fn fit(&self, data: Dataset) -> Box<dyn Classifier> {
        let separated = if data.labels() == 2 { 1..2 } else { 0..data.labels() };
        let signs = |label| {
            data.truth().iter().map(|t| if t.index() == label { 1.0 } else { -1.0 }).collect()
        };
        let targets: Vec<Vec<f32>> = separated.map(signs).collect();
        if self.is_linear {
            let machines = targets.iter().map(|signs| linear::fit(&data, signs, self.c)).collect();
            return Box::new(Machines { machines, support: None });
        }
        let gamma = self.gamma.unwrap_or_else(|| rbf::default_gamma(&data));
        let mut kernel = Kernel::new(&data, gamma);
        let duals: Vec<_> = targets.iter().map(|signs| kernel.fit(signs, self.c)).collect();

        let used: Vec<usize> = (0..data.truth().len())
            .filter(|&r| duals.iter().any(|m| m.weights[r] != 0.0))
            .collect();
        let mut support = Dataset::new(data.features(), data.labels());
        used.iter().for_each(|&row| support.add_group(data.row(row), &data.truth()[row..=row]));
        let trim =
            |m: Machine| Machine { weights: used.iter().map(|&row| m.weights[row]).collect(), ..m };
        Box::new(Machines {
            machines: duals.into_iter().map(trim).collect(),
            support: Some((support, gamma)),
        })
    }
}

/// Weights on the features, or on the similarities to the support vectors.
struct Machine {
    weights: Vec<f32>,
    bias: f32,
}

struct Machines {
    machines: Vec<Machine>,
    /// The RBF kernel's support vectors and gamma.
    support: Option<(Dataset, f32)>,
}

impl Classifier for Machines {
    fn score(&self, row: &[f32], scores: &mut [f32]) {
        let similarities =
            self.support.as_ref().map(|(rows, gamma)| rbf::similarities(rows, row, *gamma));
        let input = similarities.as_deref().unwrap_or(row);
        for (score, machine) in scores.iter_mut().rev().zip(self.machines.iter().rev()) {
            *score = (dot(&machine.weights, input) + machine.bias) / 2.0;
        }
        if let [first, second] = scores {
            *first = -*second;
        }
    }

    fn describe(&self, schema: &Schema) -> String {
        if let Some((support, gamma)) = &self.support {
            return format!("{} support vectors, with gamma {gamma}.", support.truth().len());
        }
        let shape = (schema.labels.len(), schema.features.len());
        let weights = Array2::from_shape_fn(shape, |(label, feature)| match &self.machines[..] {
            [only] => only.weights[feature] * (label as f32 - 0.5),
            each => each[label].weights[feature] / 2.0,
        });
        schema.tabulate(schema.features.iter().map(|feature| &feature.name), &weights)
    }
}
