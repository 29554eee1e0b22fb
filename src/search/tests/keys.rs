//! Keys of every type, in both layouts.

use fastrand::Rng;
use itertools::Itertools;

use super::support::{model_for_engines, one_thread};
use crate::search::model::{Direction, Key, Model, with_key};
use crate::search::tuning::Tuning;

#[test]
fn keys_of_every_size_follow_their_positions() {
    fn walk<K: Key>(model: &Model, rng: &mut Rng) {
        let (mut placement, mut unpacked, mut steps) =
            (model.start.clone(), model.start.clone(), Vec::new());
        assert!(model.codec.key_bytes() >= size_of::<K>().max(model.codec.bits / 8));
        for _ in 0..300 {
            let key: K = model.codec.encode(&placement);
            model.codec.decode(&key, &mut unpacked);
            assert!(unpacked.same_squares(&placement));
            model.steps(&mut placement, Direction::Forward, &one_thread(), &mut steps).unwrap();
            let step = *rng.choice(&steps).unwrap();
            placement.apply(step);
            assert_eq!(model.codec.moved(&key, step), model.codec.encode(&placement));
        }
    }
    let mut rng = Rng::with_seed(7);
    for ((side, ranks), turns) in
        [(5, 1), (7, 1), (8, 2), (9, 1), (9, 3), (12, 1), (13, 4), (20, 1)]
            .into_iter()
            .cartesian_product(["any", "alternate"])
    {
        let rows = (0..side)
            .map(|rank| {
                if rank < ranks {
                    "B"
                } else if rank >= side - ranks {
                    "W"
                } else {
                    "."
                }
                .repeat(side)
            })
            .join("/");
        let model = model_for_engines(
            &format!("start = '{rows}'\nrules.turns = '{turns}'").parse().unwrap(),
            &Tuning::USUAL,
        )
        .unwrap();
        with_key!(model, K => walk::<K>(&model, &mut rng));
    }
}
