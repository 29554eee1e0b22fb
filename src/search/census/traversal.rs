//! Goes through the graph of positions breadth first, and numbers the positions as it meets them.

use foldhash::HashMap;

use crate::limits::{Budget, Stop};
use crate::search::model::{Cursor, Direction, Key, Model, Placement, Step, with_key};

/// One position, with the edges that leave it.
pub(super) struct Visit<'a> {
    /// Positions are numbered from 0, in the order in which they are visited.
    pub number: usize,
    pub placement: &'a Placement,
    /// Each step, with the number of the position that it leads to.
    pub steps: &'a [(Step, usize)],
    /// How many positions have been given a number so far.
    pub numbered: usize,
}

type Visitor<'a> = &'a mut dyn FnMut(Visit<'_>) -> Result<(), Stop>;

/// Calls `visit` on each position that can be reached from the start. It fails with [`Stop::Size`]
/// on meeting more than `most` positions. The caller must lease the memory for that many from the
/// budget.
pub(super) fn traverse(
    model: &Model,
    budget: &Budget,
    most: usize,
    visit: Visitor<'_>,
) -> Result<(), Stop> {
    with_key!(model, K => traverse_with::<K>(model, budget, most, visit))
}

fn traverse_with<K: Key>(
    model: &Model,
    budget: &Budget,
    most: usize,
    visit: Visitor<'_>,
) -> Result<(), Stop> {
    let mut keys: Vec<K> = model.origins(Direction::Forward);
    let mut numbers: HashMap<K, usize> = keys.iter().cloned().zip(0..).collect();
    let mut cursor = Cursor::new(model, budget);
    let mut steps = Vec::new();
    let mut number = 0;
    while let Some(key) = keys.get(number).cloned() {
        budget.check()?;
        steps.clear();
        for (step, next) in cursor.neighbours(&key, Direction::Forward)? {
            let target = *numbers.entry(next).or_insert_with_key(|next| {
                keys.push(next.clone());
                keys.len() - 1
            });
            if keys.len() > most {
                return Err(Stop::Size);
            }
            steps.push((step, target));
        }
        // Listing the neighbours has left this position's placement in the cursor.
        visit(Visit { number, placement: &cursor.placement, steps: &steps, numbered: keys.len() })?;
        number += 1;
    }
    Ok(())
}
