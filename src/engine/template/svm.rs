//! The Ranking SVM of the paper's 4.1 and 4.2: ½‖ν‖² + C Σ max(0, 1 − ν·(f⁺ − f⁻))².
//!
//! Both stages solve its dual by coordinate descent, over a working set that takes in the worst pairs of each pass.

/// The objective's C.
pub const COST: f32 = 0.3;
pub const PASSES: usize = 5;

/// Moves one pair's dual variable to its optimum. The weights must then gain the returned multiple of f⁺ − f⁻.
pub fn descend(alpha: &mut f32, margin: f32, squared_norm: f32, cost: f32) -> f32 {
    let softness = 0.5 / cost;
    let step = ((1.0 - margin - softness * *alpha) / (squared_norm + softness)).max(-*alpha);
    *alpha += step;
    step
}

/// The numbers below `count`, in a new order for each of `passes`, and the same on every run.
pub fn passes(count: usize, passes: usize) -> impl Iterator<Item = usize> {
    let mut rng = fastrand::Rng::with_seed(0);
    (0..passes).flat_map(move |_| {
        let mut order = Vec::from_iter(0..count);
        rng.shuffle(&mut order);
        order
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descent_reaches_the_primal_optimum() {
        // With differences 1 and 4 and C = 1, only the first pair binds: ν = 2(1 − ν).
        let (mut weight, mut alphas) = (0.0, [0.0; 2]);
        for pair in passes(2, 50) {
            let difference = [1.0, 4.0][pair];
            weight += difference * descend(&mut alphas[pair], weight * difference, difference * difference, 1.0);
        }
        assert!((weight - 2.0 / 3.0).abs() < 1e-4 && alphas[1] == 0.0, "{weight} {alphas:?}");
    }
}
