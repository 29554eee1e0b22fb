//! The shortest solutions as people count them: two are the same if exchanging neighbouring moves,
//! again and again, turns one into the other through legal solutions. None is ever listed.

use foldhash::HashMap;
use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::unionfind::UnionFind;

use crate::limits::{Budget, Lease, Stop};
use crate::number::fit;
use crate::search::model::{Cursor, Direction, Key, Model, Property, SquareId};

/// A move between two layers of the positions on shortest solutions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    squares: [SquareId; 2],
    child: usize,
}

/// By position: its links, sorted.
type Links = Vec<Vec<Link>>;

fn find(links: &[Link], like: Link) -> Option<usize> {
    links.binary_search_by_key(&like.squares, |link| link.squares).ok()
}

struct Counter<'a, K> {
    model: &'a Model,
    budget: &'a Budget,
    layers: &'a [Vec<K>],
    work: usize,
}

/// `layers` has every position on a shortest solution, by depth. `None` if it is out of reach.
pub(crate) fn distinct<K: Key>(
    model: &Model,
    budget: &Budget,
    layers: &[Vec<K>],
) -> Option<BigUint> {
    let mut counter = Counter { model, budget, layers, work: 0 };
    if model.has(&[Property::MovesCommute]) {
        counter.by_sleep_sets().ok()
    } else {
        counter.by_classes().ok()
    }
}

impl<K: Key> Counter<'_, K> {
    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work;
        if self.work > self.model.tuning.distinct_most_work {
            Err(Stop::Size)
        } else {
            self.budget.check()
        }
    }

    /// The first layer counts as one position and so does the last, whoever is to move.
    fn links(&mut self, depth: usize) -> Result<(Links, Lease), Stop> {
        let mut lease = self.budget.lease(0)?;
        let Some(next) = self.layers.get(depth + 1) else { return Ok((vec![Vec::new()], lease)) };
        let is_last = depth + 2 == self.layers.len();
        let mut cursor = Cursor::new(self.model, self.budget);
        let mut all = Vec::new();
        for key in &self.layers[depth] {
            let links = cursor.neighbours(key, Direction::Forward)?.filter_map(|(step, child)| {
                let child = next.binary_search(&child).ok()?;
                Some(Link { squares: [step.from, step.to], child: if is_last { 0 } else { child } })
            });
            let links = links.sorted().collect_vec();
            self.spend(links.len())?;
            lease.grow(64 + 2 * size_of_val(&links[..]))?;
            all.push(links);
        }
        if depth == 0 {
            all = vec![all.into_iter().flatten().sorted().collect()];
        }
        Ok((all, lease))
    }

    /// Moves on different squares can always be exchanged. So a move that is passed over for a
    /// later one *sleeps* until one of its squares is touched, which leaves one order of each
    /// solution.
    fn by_sleep_sets(&mut self) -> Result<BigUint, Stop> {
        // By position, and its links that sleep, as bits.
        let mut ways: HashMap<(usize, u128), BigUint> = HashMap::default();
        ways.insert((0, 0), 1_u8.into());
        let mut here = self.links(0)?;
        let mut lease = self.budget.lease(0)?;
        for depth in 1..self.layers.len() {
            let there = self.links(depth)?;
            if here.0.iter().chain(&there.0).any(|links| links.len() > 128) {
                return Err(Stop::Size);
            }
            let before = std::mem::take(&mut ways);
            for (&(position, asleep), count) in &before {
                let links = &here.0[position];
                self.spend(links.len())?;
                lease.resize((before.len() + 2 * ways.len()) * (128 + depth))?;
                for (index, link) in
                    links.iter().enumerate().filter(|(index, _)| asleep >> index & 1 == 0)
                {
                    let sleeps = |later: &Link| {
                        !later.squares.iter().any(|square| link.squares.contains(square))
                            && find(links, *later)
                                .is_some_and(|other| other < index || asleep >> other & 1 == 1)
                    };
                    let still =
                        there.0[link.child].iter().positions(sleeps).map(|bit| 1 << bit).sum();
                    *ways.entry((link.child, still)).or_default() += count;
                }
            }
            here = there;
        }
        Ok(ways.into_values().sum())
    }

    /// Whether two moves can be exchanged depends on the position. So it numbers the different ways
    /// to each position: those to its parents, joined wherever the last two moves can be exchanged.
    fn by_classes(&mut self) -> Result<BigUint, Stop> {
        // By position, its number of ways; and for the layer before, by position and link, which
        // way to the child each of its own ways becomes.
        let mut counts = vec![1];
        let mut extended: Vec<Vec<Vec<u32>>> = Vec::new();
        let mut before = (Links::new(), self.budget.lease(0)?);
        let mut lease = self.budget.lease(0)?;
        let mut earlier_total = 0;
        for depth in 0..self.layers.len() - 1 {
            let here = self.links(depth)?;
            let links = &here.0;
            let mut firsts = vec![0];
            for (links, count) in links.iter().zip(&counts) {
                firsts.push(firsts[firsts.len() - 1] + links.len() * count);
                self.spend(links.len() * count)?;
            }
            let total = firsts[links.len()];
            lease.resize(48 * (total + earlier_total))?;
            earlier_total = total;
            let way = |position: usize, link: usize, own: usize| {
                firsts[position] + link * counts[position] + own
            };
            let mut joined = UnionFind::<usize>::new(total);
            for (first_links, extended) in before.0.iter().zip(&extended) {
                for [(one, via_one), (other, via_other)] in
                    first_links.iter().zip(extended).array_combinations()
                {
                    let seconds =
                        find(&links[one.child], *other).zip(find(&links[other.child], *one));
                    let Some((a, b)) = seconds
                        .filter(|&(a, b)| links[one.child][a].child == links[other.child][b].child)
                    else {
                        continue;
                    };
                    self.spend(via_one.len())?;
                    for (&x, &y) in via_one.iter().zip(via_other) {
                        joined
                            .union(way(one.child, a, x as usize), way(other.child, b, y as usize));
                    }
                }
            }
            let mut next_counts = vec![0; self.layers[depth + 1].len()];
            let mut numbers: Vec<Option<u32>> = vec![None; total];
            extended = vec![Vec::new(); links.len()];
            for (position, links) in links.iter().enumerate() {
                for (index, link) in links.iter().enumerate() {
                    let number = |own: usize| {
                        *numbers[joined.find_mut(way(position, index, own))].get_or_insert_with(
                            || {
                                next_counts[link.child] += 1;
                                fit(next_counts[link.child] - 1)
                            },
                        )
                    };
                    extended[position].push((0..counts[position]).map(number).collect());
                }
            }
            counts = next_counts;
            before = here;
        }
        Ok(counts[0].into())
    }
}
