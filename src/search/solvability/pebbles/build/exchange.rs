//! Exchanges two pieces of one zone and leaves all others in place. It needs two empty nodes.
//!
//! A *zone* is a group of pieces that can change places only with one another.
//!
//! A *fork* is a node with at least three neighbours. Two pieces can change places there, if one
//! stands on the fork, the other beside it, and two more neighbours are empty:
//!
//! ```text
//!                  left
//!                 /
//!  behind --- fork
//!                 \
//!                  right
//! ```
//!
//! The first piece goes to `left` and the second to `right`, and they come back in the same order.
//!
//! The setup brings the two pieces together, and then marches them to a fork, one behind the other.
//! It pushes other pieces out of the way, and is played backwards afterwards.

use itertools::Itertools;

use super::recorder::Recorder;

/// A fork that is ready for an exchange. The two pieces are on `fork` and `behind`, and `left` and
/// `right` are empty.
struct ReadyFork {
    fork: usize,
    behind: usize,
    left: usize,
    right: usize,
}

impl Recorder<'_> {
    /// Exchanges the pieces on `node` and `other`. It fails only if they are of different zones.
    pub fn exchange(&mut self, node: usize, other: usize) -> Option<()> {
        let path = self.path(node, |_| true, |end, _| end == other)?;
        let setup_start = self.hops.len();
        for (&here, &next) in path[..path.len() - 1].iter().tuple_windows() {
            if self.vacate(next, &[here, other]) {
                self.hop(here, next);
            } else {
                // A piece that stands between two pieces of a zone, and cannot be pushed aside, is
                // of that zone too. So it can be passed by an exchange.
                self.exchange_neighbours(here, next)?;
            }
        }
        let setup = setup_start..self.hops.len();
        self.exchange_neighbours(path[path.len() - 2], other)?;
        self.play_backwards(setup);
        Some(())
    }

    /// Exchanges the pieces on two adjacent nodes. It tries one fork after another, nearest first,
    /// with either piece in front.
    fn exchange_neighbours(&mut self, node: usize, other: usize) -> Option<()> {
        let setup_start = self.hops.len();
        // Each fork that has failed, with the node of the piece that was at the rear.
        let mut tried: Vec<(usize, usize)> = Vec::new();
        loop {
            let routes = [(node, other), (other, node)]
                .map(|(rear, front)| self.route_to_untried_fork(rear, front, &tried));
            let route = routes.into_iter().flatten().min_by_key(Vec::len)?;
            tried.push((route[route.len() - 1], route[0]));
            if let Some(ReadyFork { fork, behind, left, right }) = self.march_to_fork(&route) {
                let setup = setup_start..self.hops.len();
                self.move_along(&[fork, left]);
                self.move_along(&[behind, fork, right]);
                self.move_along(&[left, fork, behind]);
                self.move_along(&[right, fork]);
                self.play_backwards(setup);
                return Some(());
            }
            self.roll_back(setup_start);
        }
    }

    /// A shortest path that begins with `rear` and `front`, and ends on a fork not yet `tried`.
    fn route_to_untried_fork(
        &mut self,
        rear: usize,
        front: usize,
        tried: &[(usize, usize)],
    ) -> Option<Vec<usize>> {
        let graph = self.graph;
        let is_untried_fork = |end, _| graph.degree(end) > 2 && !tried.contains(&(end, rear));
        let mut route = self.path(front, |next| next != rear, is_untried_fork)?;
        route.insert(0, rear);
        Some(route)
    }

    /// Marches the pair on the first two nodes of `route` to the fork at its end, and makes room
    /// there. If it fails, the caller must take back its moves.
    fn march_to_fork(&mut self, route: &[usize]) -> Option<ReadyFork> {
        let graph = self.graph;
        let [.., behind, fork] = *route else { return None };
        for (&rear, &front, &next) in route[..route.len() - 1].iter().tuple_windows() {
            self.march(rear, front, next)?;
        }
        // The pair now stands one step short of the fork, on `rear` and `behind`. If there is no
        // `rear`, it has stood on `behind` and `fork` from the start.
        let rear = route.len().checked_sub(3).map(|index| route[index]);
        let arrival = self.hops.len();
        if let Some(ready) = self.make_room(rear, behind, fork) {
            return Some(ready);
        }
        // Backing off the fork lets empty nodes through it, from one branch to another.
        if rear.is_none() {
            for back in graph.neighbours(behind).filter(|&back| back != fork) {
                self.roll_back(arrival);
                if self.march(fork, behind, back).is_some()
                    && let Some(ready) = self.make_room(Some(back), behind, fork)
                {
                    return Some(ready);
                }
            }
        }
        // Going on past the fork frees the branch that the pair came from.
        graph.neighbours(fork).filter(|&next| next != behind).find_map(|next| {
            self.roll_back(arrival);
            if let Some(rear) = rear {
                self.march(rear, behind, fork)?;
            }
            self.march(behind, fork, next)?;
            self.make_room(None, next, fork)
        })
    }

    /// Moves the pair on `rear` and `front` one step on, to `front` and `next`.
    fn march(&mut self, rear: usize, front: usize, next: usize) -> Option<()> {
        self.vacate(next, &[rear, front]).then(|| {
            self.hop(front, next);
            self.hop(rear, front);
        })
    }

    /// Empties two neighbours of `fork`, trying every two. The pair stands on `behind` and `fork`.
    /// If there is a `rear`, it stands on `rear` and `behind`, and takes its last step here.
    fn make_room(&mut self, rear: Option<usize>, behind: usize, fork: usize) -> Option<ReadyFork> {
        let arrival = self.hops.len();
        let sides = self.graph.neighbours(fork).filter(|&side| side != behind);
        let empty_sides_first = sides.sorted_by_key(|&side| !self.is_empty(side));
        empty_sides_first.permutations(2).find_map(|sides| {
            self.roll_back(arrival);
            let (left, right) = (sides[0], sides[1]);
            if let Some(rear) = rear {
                // The sides are emptied before the last step, because a piece on the fork keeps
                // empty nodes from passing between its branches.
                let to_clear = [fork, left, right];
                for (index, &node) in to_clear.iter().enumerate() {
                    if node != rear {
                        let is_cleared = |node| to_clear[..index].contains(&node);
                        self.vacate_keeping(node, &[rear, behind], is_cleared);
                    }
                }
                self.march(rear, behind, fork)?;
            }
            let has_room = self.vacate(left, &[behind, fork])
                && self.vacate_keeping(right, &[behind, fork], |node| node == left);
            has_room.then_some(ReadyFork { fork, behind, left, right })
        })
    }
}
