//! Exchanges two pieces of one zone and leaves all others in place, given two empty nodes.
//!
//! The two are brought together and then to a fork, whatever that does to the others. There they
//! change places, and the whole approach is made backwards.

use itertools::Itertools;

use super::yard::Yard;

impl Yard<'_> {
    /// Fails only if the pieces on `node` and `other` are of different zones.
    pub fn exchange(&mut self, node: usize, other: usize) -> Option<()> {
        let path = self.path(node, |_| true, |end, _| end == other)?;
        let first = self.hops.len();
        for (&here, &next) in path[..path.len() - 1].iter().tuple_windows() {
            if self.vacate(next, &[here, other], |_| false) {
                self.hop(here, next);
            } else {
                // A piece between two of a zone that cannot be pushed aside is of that zone too.
                self.exchange_neighbours(here, next)?;
            }
        }
        let approach = first..self.hops.len();
        self.exchange_neighbours(path[path.len() - 2], other)?;
        self.retrace(approach);
        Some(())
    }

    fn exchange_neighbours(&mut self, node: usize, other: usize) -> Option<()> {
        let first = self.hops.len();
        let graph = self.graph;
        // For each of the two as the leader: the forks tried, and the way to the nearest other.
        let mut tried = [Vec::new(), Vec::new()];
        loop {
            let way = |(side, (rear, front)): (usize, (usize, usize))| {
                let is_fresh = |end, _| graph.degree(end) > 2 && !tried[side].contains(&end);
                Some((side, rear, self.path(front, |next| next != rear, is_fresh)?))
            };
            let ways = [(node, other), (other, node)].into_iter().enumerate().filter_map(way);
            let (side, rear, way) = ways.min_by_key(|(.., way)| way.len())?;
            let fork = way[way.len() - 1];
            tried[side].push(fork);
            if let Some([behind, left, right]) = self.approach(&[&[rear], &way[..]].concat()) {
                let approach = first..self.hops.len();
                let turns = [(fork, left), (behind, fork), (fork, right)];
                let returns = [(left, fork), (fork, behind), (right, fork)];
                for (from, to) in turns.into_iter().chain(returns) {
                    self.hop(from, to);
                }
                self.retrace(approach);
                return Some(());
            }
            self.roll_back(first);
        }
    }

    /// Takes the pair on the first two nodes of `way` to the fork at its end and a neighbour of
    /// that, and empties two more neighbours. Returns those three.
    fn approach(&mut self, way: &[usize]) -> Option<[usize; 3]> {
        let graph = self.graph;
        let [.., behind, fork] = *way else { return None };
        for (&rear, &front, &next) in way[..way.len() - 1].iter().tuple_windows() {
            self.march(rear, front, next)?;
        }
        let first = self.hops.len();
        let rear = way.len().checked_sub(3).map(|index| way[index]);
        let backs = graph.neighbours(behind).filter(|&back| rear.is_none() && back != fork);
        let onward = graph.neighbours(fork).filter(|&next| next != behind);
        // Backing off lets the empty nodes through the fork, and passing it opens the way behind.
        self.make_room(rear, behind, fork)
            .or_else(|| {
                backs.into_iter().find_map(|back| {
                    self.roll_back(first);
                    self.march(fork, behind, back)?;
                    self.make_room(Some(back), behind, fork)
                })
            })
            .or_else(|| {
                onward.into_iter().find_map(|next| {
                    self.roll_back(first);
                    if let Some(rear) = rear {
                        self.march(rear, behind, fork)?;
                    }
                    self.march(behind, fork, next)?;
                    self.make_room(None, next, fork)
                })
            })
    }

    fn march(&mut self, rear: usize, front: usize, next: usize) -> Option<()> {
        self.vacate(next, &[rear, front], |_| false).then(|| {
            self.hop(front, next);
            self.hop(rear, front);
        })
    }

    /// The same for a pair that is on `behind` and `fork`, or one step short if there is a `rear`.
    fn make_room(&mut self, rear: Option<usize>, behind: usize, fork: usize) -> Option<[usize; 3]> {
        let first = self.hops.len();
        let sides = self.graph.neighbours(fork).filter(|&side| side != behind);
        let sides = sides.sorted_by_key(|&side| !self.is_empty(side));
        sides.permutations(2).find_map(|sides| {
            self.roll_back(first);
            let (left, right) = (sides[0], sides[1]);
            if let Some(rear) = rear {
                // Once the fork is taken, no empty node can get from one branch to another.
                let cleared = [fork, left, right];
                for (index, &node) in cleared.iter().enumerate().filter(|&(_, &node)| node != rear)
                {
                    self.vacate(node, &[rear, behind], |node| cleared[..index].contains(&node));
                }
                self.march(rear, behind, fork)?;
            }
            let has_room = self.vacate(left, &[behind, fork], |_| false)
                && self.vacate(right, &[behind, fork], |node| node == left);
            has_room.then_some([behind, left, right])
        })
    }
}
