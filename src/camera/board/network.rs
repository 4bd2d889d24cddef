//! Runs the small convolutional networks that `training/` makes. `training/network.py` defines their files.

use wide::f32x4;

/// Keeps the noise of a plain picture from being stretched into a pattern.
const MIN_DEVIATION: f32 = 8.0;
/// The outputs that are summed together, which is as many as fit in a processor's registers.
const LANES: usize = 16;

/// Values by row, column and channel.
#[derive(Clone)]
pub(super) struct Tensor {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Tensor {
    #[inline(always)]
    pub fn at(&self, x: usize, y: usize) -> &[f32] {
        &self.values[(y * self.width + x) * self.channels..][..self.channels]
    }

    pub fn means(&self) -> Vec<f32> {
        let share = 1.0 / (self.width * self.height) as f32;
        self.fold(0.0, |mean, value| mean + value * share)
    }

    /// One result for each channel.
    fn fold(&self, start: f32, add: impl Fn(f32, f32) -> f32) -> Vec<f32> {
        let mut results = vec![start; self.channels];
        for place in self.values.chunks_exact(self.channels) {
            for (result, &value) in results.iter_mut().zip(place) {
                *result = add(*result, value);
            }
        }
        results
    }

    /// Each channel's mean, and then each one's maximum.
    fn pooled(&self) -> Self {
        let values = [self.means(), self.fold(f32::MIN, f32::max)].concat();
        Self { width: 1, height: 1, channels: values.len(), values }
    }

    /// Subtracts the mean colour and divides by the deviation, so that exposure does not matter.
    fn standardise(&mut self) {
        let means = self.means();
        let mut squares = 0.0;
        for (value, mean) in self.values.iter_mut().zip(means.iter().cycle()) {
            *value -= mean;
            squares += *value * *value;
        }
        let scale = 1.0 / ((squares / self.values.len() as f32).sqrt() + MIN_DEVIATION);
        self.values.iter_mut().for_each(|value| *value *= scale);
    }
}

/// The natural logarithms of the probabilities that some scores stand for.
pub(super) fn log_softmax(scores: &[f32]) -> Vec<f32> {
    let greatest = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = greatest + scores.iter().map(|score| (score - greatest).exp()).sum::<f32>().ln();
    scores.iter().map(|score| score - total).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    /// Adds its input to its result.
    Residual,
    /// Takes the pooled input, and adds its result to every place of the input.
    Context,
    /// Takes the pooled input.
    Pooled,
    /// Has no ReLU.
    Output,
}

struct Layer {
    role: Role,
    inputs: usize,
    kernel: usize,
    stride: usize,
    dilation: usize,
    biases: Vec<f32>,
    /// By group of outputs, then row, column and input.
    weights: Vec<[f32x4; LANES / 4]>,
}

impl Layer {
    /// Takes one layer from the front of a file.
    fn take(file: &mut &[u8]) -> Self {
        let mut take = |length: usize| file.split_off(..length).expect("the weights are built in");
        let shape = take(6);
        let [role, inputs, outputs, kernel, stride, dilation] =
            std::array::from_fn(|at| usize::from(shape[at]));
        let mut floats =
            || Vec::from_iter(take(4 * outputs).as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)));
        let scales = floats();
        let biases = floats();
        let rounded = take(kernel * kernel * inputs * outputs);
        let mut weights = Vec::new();
        for first in (0..outputs).step_by(LANES) {
            for tap in rounded.chunks_exact(outputs) {
                let mut lanes = [0.0; LANES];
                for (lane, output) in lanes.iter_mut().zip(first..outputs) {
                    *lane = f32::from(tap[output].cast_signed()) * scales[output];
                }
                weights.push(bytemuck::cast(lanes));
            }
        }
        let role = [Role::Plain, Role::Residual, Role::Context, Role::Pooled, Role::Output][role];
        Self { role, inputs, kernel, stride, dilation, biases, weights }
    }

    fn convolve(&self, input: &Tensor) -> Tensor {
        let (width, height) = (input.width.div_ceil(self.stride), input.height.div_ceil(self.stride));
        let padding = self.dilation * ((self.kernel - 1) / 2);
        let mut values = Vec::with_capacity(width * height * self.biases.len());
        // The inputs that the kernel covers at one place. Those beyond the edge are zero.
        let mut patch = vec![0.0; self.kernel * self.kernel * self.inputs];
        for place in 0..width * height {
            let source =
                |own: usize, tap: usize| (own * self.stride + tap * self.dilation).wrapping_sub(padding);
            for (tap, part) in patch.chunks_exact_mut(self.inputs).enumerate() {
                let (x, y) =
                    (source(place % width, tap % self.kernel), source(place / width, tap / self.kernel));
                if x < input.width && y < input.height {
                    part.copy_from_slice(input.at(x, y));
                } else {
                    part.fill(0.0);
                }
            }
            for (weights, biases) in self.weights.chunks_exact(patch.len()).zip(self.biases.chunks(LANES)) {
                values.extend(dot_products(&patch, weights).iter().zip(biases).map(|(sum, bias)| sum + bias));
            }
        }
        Tensor { width, height, channels: self.biases.len(), values }
    }

    fn apply(&self, mut input: Tensor) -> Tensor {
        let mut result = match self.role {
            Role::Context | Role::Pooled => self.convolve(&input.pooled()),
            _ => self.convolve(&input),
        };
        if matches!(self.role, Role::Residual | Role::Context) {
            for part in input.values.chunks_exact_mut(result.values.len()) {
                part.iter_mut().zip(&result.values).for_each(|(own, added)| *own += added);
            }
            result = input;
        }
        if self.role != Role::Output {
            result.values.iter_mut().for_each(|value| *value = value.max(0.0));
        }
        result
    }
}

/// Nearly all the time is spent here. It is unrolled by hand, since the page's build optimises for size.
fn dot_products(patch: &[f32], weights: &[[f32x4; LANES / 4]]) -> [f32; LANES] {
    let mut sums = [f32x4::ZERO; LANES / 4];
    for (&value, weights) in patch.iter().zip(weights) {
        let value = f32x4::splat(value);
        sums[0] += value * weights[0];
        sums[1] += value * weights[1];
        sums[2] += value * weights[2];
        sums[3] += value * weights[3];
    }
    bytemuck::cast(sums)
}

pub(super) struct Network(Vec<Layer>);

impl Network {
    pub fn new(mut file: &[u8]) -> Self {
        Self(std::iter::from_fn(|| (!file.is_empty()).then(|| Layer::take(&mut file))).collect())
    }

    /// The output for a picture whose red, green and blue go from 0 to 255.
    pub fn run(&self, mut picture: Tensor) -> Tensor {
        picture.standardise();
        self.0.iter().fold(picture, |features, layer| layer.apply(features))
    }
}
