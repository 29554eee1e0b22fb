//! Every weight and cap of the search, with what it trades. None of them bears on whether an answer
//! is true.
//!
//! Each line gives the usual value, and the range from which the property tests draw it. Those
//! ranges are chosen so that tiny puzzles reach every cap, and every change of method.
//!
//! The engines take turns by a *clock* that counts estimated work, so that every run takes the same
//! course. A *cost* or a *delay* is in nanoseconds of one core, as fitted on the `ladder` and
//! `field` benchmarks. An engine's *share* is the work that it may do for each nanosecond on that
//! clock. A *gain* is a shorter solution or a higher bound.
//!
//! An *army* is a set of pieces that the search does not tell apart.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, tested $range:expr;)*) => {
        #[derive(Debug, Clone, Copy)]
        pub(super) struct Tuning {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Tuning {
            pub const USUAL: Self = Self { $($name: $default,)* };

            /// One value in four is the usual one. The others are drawn from their ranges, evenly
            /// on a logarithmic scale.
            #[cfg(test)]
            pub fn random(rng: &mut fastrand::Rng) -> Self {
                use super::tests::Drawn;
                Self {
                    $($name: if rng.u8(..4) == 0 { $default } else { Drawn::draw(rng, $range) },)*
                }
            }
        }
    };
}

tuning! {
    // The portfolio.

    /// How far the clock is set past the next engine's turn, as a fraction of its time. More lets
    /// engines run side by side. Less wastes less work once one of them has the answer.
    overlap: f64 = 0.15, tested 0.001..=3.0;
    /// Until this time on the clock, a small puzzle may be solved outright. So no thread is started
    /// before it, and no table, decision diagram or constructed solution is begun.
    warm_up: f64 = 3e6, tested 1.0..=1e7;
    /// Decision diagrams and timetables succeed soon or hardly at all. So their share falls to 1/2
    /// after this much work, to 1/3 after twice as much, and so on.
    fatigue_work: f64 = 2e9, tested 1e3..=1e9;
    /// The most that the share of decision diagrams, timetables or the beam is ever divided by for
    /// working without success.
    most_fatigue: f64 = 5.0, tested 1.0..=10.0;
    /// The cost of each step that a search of positions tries.
    step_cost: f64 = 80.0, tested 3.0..=300.0;
    /// The cost of one entry of an abstraction's table, of one position in shortening a solution,
    /// and of one square in constructing one.
    lookup_cost: f64 = 50.0, tested 0.1..=300.0;
    /// The length of one turn for the engines that can pause anywhere: the operations on decision
    /// diagrams, the positions of shortening, or the steps of search by novelty.
    steps_in_a_turn: usize = 30_000, tested 300..=3000;
    /// Search by novelty gives up after this many steps without a gain. So does shortening, if
    /// there is no time limit.
    most_idle_steps: usize = 25_000_000, tested 100..=100_000;

    // Solvability.

    /// A goal with open squares is decided by trying each choice of those that end empty, until
    /// this many squares have been looked at. More decides more goals, but delays the search of the
    /// others.
    zone_work: usize = 2_000_000, tested 1..=1000;

    // Plain search, which is breadth-first search over keys.

    /// The work that it does before anything else is prepared. This keeps tiny puzzles instant.
    plain_head_start: f64 = 500e3, tested 1.0..=1e5;
    /// Its share is 1, but is halved for each this many steps that it lags behind the lower bound.
    plain_lag: f64 = 3.0, tested 0.5..=10.0;
    /// Its share never falls below this.
    plain_least_share: f64 = 1.0 / 64.0, tested 0.001..=1.0;
    /// If the search from the goal runs out of positions, there is no solution. The search from the
    /// start still goes on up to this many positions, because "all N reachable positions were
    /// tried" is the plainer reason.
    worth_counting: usize = 200_000, tested 1..=300;
    /// The number of positions whose children are sorted together, in one bucket. Fewer stay within
    /// the cache, and more need fewer buckets.
    bucket_parents: usize = 4096, tested 1..=64;
    /// With more buckets than this, choosing among them costs more than it saves in sorting.
    most_buckets: usize = 1024, tested 1..=16;
    /// The memory for the children of one parallel task. More has less overhead, but checks the
    /// time limit less often.
    task_bytes: usize = 2 << 20, tested 16..=4096;
    /// The number of tasks between two rounds of dropping duplicates. Fewer hold less memory, but
    /// merge more often.
    wave_tasks: usize = 64, tested 1..=4;
    /// If the children of one position could take more memory than this, no search of positions is
    /// tried. Two layers would never fit, and the work on one could not be interrupted.
    most_children_bytes: usize = 128 << 20, tested 1 << 20..=1 << 27;

    // Bit arrays.

    /// Their cost for each army and each position of the whole space. They begin once the other
    /// engines have spent about as much as that comes to, or are forecast to.
    bit_cost: f64 = 5.0, tested 0.5..=1000.0;
    /// They begin when their whole cost is this many times the clock, if guided engines are
    /// running. More starts them sooner, which suits large searches. Less suits puzzles that reach
    /// few positions.
    bit_share: f64 = 1.2, tested 0.1..=30.0;
    /// The same if only plain search is running.
    bit_share_alone: f64 = 30.0, tested 0.1..=1000.0;
    /// How many times as much they cost on a narrow graph, whose layers are many and thin.
    bit_narrow_factor: f64 = 15.0, tested 1.0..=30.0;
    /// The cost of building their tables, however small the puzzle.
    bit_setup_cost: f64 = 10e6, tested 1.0..=1e6;
    /// The most positions in a tile. Larger tiles have fewer moves to work out, and smaller ones
    /// stay within the cache.
    most_tile_positions: usize = 65_536, tested 1..=1000;
    /// A layer is made by pulling, and not by pushing, once the layer before touches one tile in
    /// this many.
    pull_one_in: usize = 3, tested 1..=50;

    // Decision diagrams.

    /// They are tried only on a graph of up to this many squares.
    diagram_most_squares: usize = 48, tested 8..=80;
    /// The graph may have up to this many independent cycles.
    diagram_most_cycles: usize = 12, tested 1..=100;
    /// Its squares must have an order with at most this many edges across any cut.
    diagram_most_width: usize = 6, tested 3..=100;
    /// Their share at best.
    diagram_share: f64 = 4.0, tested 0.1..=100.0;
    /// The cost of each operation on a node.
    diagram_step_cost: f64 = 200.0, tested 1.0..=100.0;
    /// Their share shrinks while their layers span less than this fraction of the lower bound.
    diagram_keeping_up: f64 = 0.7, tested 0.01..=1.0;
    /// Up to this width they are far quicker than bit arrays. Beyond it their share shrinks, and
    /// `explore` uses them only if the width is at most this plus 1.
    diagram_best_width: usize = 4, tested 2..=20;
    /// Dead nodes are kept until there are this many nodes, because their results are often needed
    /// again.
    diagram_garbage_nodes: usize = 1 << 24, tested 10..=1000;

    // Lower bounds.

    /// The cost of each position in a search that keeps up a lower bound, apart from its steps.
    guided_position_cost: f64 = 1800.0, tested 25.0..=2500.0;
    /// The largest army whose pieces are matched to targets. It must be at most 64. In a larger
    /// army, each piece counts the distance to its nearest target.
    most_matched: usize = 64, tested 1..=6;
    /// The longest distance in a matching. It leaves room in 16 bits for the prices to drift.
    most_matched_distance: usize = 2000, tested 1..=8;

    // Tables of distances, for groups of pieces and for additive abstractions.

    /// What each table adds to the cost of a position.
    table_cost: f64 = 30.0, tested 1.0..=100.0;
    /// The most entries of one table.
    most_table_entries: usize = 1 << 26, tested 10..=100_000;
    /// The share of the groups of pieces.
    group_share: f64 = 1.2, tested 0.1..=100.0;

    // Additive abstractions.

    /// About this many entries may be worked out in vain before their share shrinks from 1.
    abstraction_patience: f64 = 200e3, tested 10.0..=1e5;
    /// They retire when their work is this many times what it was at their last gain.
    abstraction_most_idle: f64 = 100.0, tested 1.0..=30.0;
    /// They are not tried if three quarters of the edges lie in blocks that are larger than this.
    abstraction_most_block: usize = 40, tested 4..=200;
    /// The number of splits of the edges that are in use. More guide a beam better, but each is
    /// given less work.
    abstraction_splits: usize = 3, tested 1..=3;
    /// The number of entries that the first tables aim at.
    abstraction_first_size: f64 = 300.0, tested 3.0..=300.0;
    /// The size to aim at grows by one entry for each this many entries of work per edge. More
    /// tries choose better splits, and fewer reach large tables sooner.
    abstraction_tries: f64 = 0.3, tested 0.1..=30.0;
    /// Once their bound is this many times the assignment bound, they are used without it.
    abstraction_lead: f64 = 1.15, tested 0.9..=2.0;

    // Construction, which builds solutions.

    /// Its share just after it has found the best solution so far.
    builder_share: f64 = 0.15, tested 0.01..=10.0;
    /// Its share falls to 1/2 after this many attempts without a gain, to 1/3 after twice as many,
    /// and so on.
    builder_patience: f64 = 10.0, tested 1.0..=100.0;
    /// It retires after this many attempts without a gain.
    builder_attempts: usize = 200, tested 1..=20;
    /// The most memory for the armies' flows. Many small armies gain little from flows.
    most_flow_bytes: usize = 64 << 20, tested 100..=100_000;

    // Shortening, which solves small parts of the best solution again.

    /// Its share while the best solution is at least twice the lower bound. The share shrinks with
    /// the gap between them.
    shortener_share: f64 = 0.8, tested 0.1..=100.0;
    /// What is added to its share just after it has found a shorter solution.
    shortener_gain_bonus: f64 = 1.5, tested 0.01..=10.0;
    /// Its *effort* is the most positions that it searches for one part. This is the effort at
    /// first.
    shortener_first_effort: f64 = 100.0, tested 4.0..=100.0;
    /// The effort never grows beyond this.
    shortener_most_effort: f64 = 200e3, tested 100.0..=1000.0;
    /// The effort doubles over this many fruitless attempts for each move of the solution.
    shortener_patience: f64 = 3.0, tested 0.01..=10.0;
    /// Each gain undoes the growth from this many fruitless attempts.
    shortener_relief: f64 = 20.0, tested 1.0..=100.0;
    /// A part may have this many more squares for each doubling of the effort. Many small parts
    /// gain more than a few large ones.
    shortener_squares_per_doubling: f64 = 0.7, tested 0.3..=3.0;
    /// The most moves in a part, for each of its squares.
    shortener_moves_per_square: usize = 20, tested 1..=20;
    /// How many moves ahead in the solution a part's moves are looked for.
    shortener_lookahead: usize = 2000, tested 1..=100;

    // Beam search.

    /// The width of the first round. Each later round is half as wide again.
    beam_first_width: usize = 4, tested 1..=8;
    /// It has twice its share until that has put it this many positions ahead.
    beam_head_start: f64 = 2000.0, tested 1.0..=2000.0;
    /// Its share falls from 1 to 1/2 after this many rounds without a gain, to 1/3 after twice as
    /// many, and so on.
    beam_patience: usize = 3, tested 1..=5;
    /// The beam's share is multiplied by this once only one shorter length is still possible.
    beam_last_share: f64 = 0.5, tested 0.01..=1.0;
    /// While there is no solution yet, a beam goes this many times as deep as the lower bound, and
    /// a little more.
    beam_depth: usize = 4, tested 1..=6;
    /// A beam gives up after this many depths without a lower rating, or a few more if it is wide.
    beam_stall: usize = 30, tested 1..=30;
    /// While there is no solution yet, the beam is widened no further than this.
    beam_most_width: usize = 1 << 20, tested 2..=1000;

    // Search by novelty.

    /// The time on the clock before it begins, if there is still no solution.
    novelty_delay: f64 = 100e6, tested 1.0..=1e6;

    // Timetables.

    /// The most squares. The flow networks grow with the square of the board's size.
    timetable_most_squares: usize = 256, tested 8..=256;
    /// The most armies. The clauses grow with their number.
    timetable_most_armies: usize = 40, tested 2..=8;
    /// For a length farther above the assignment bound than this, the SAT solver is no match for a
    /// search of positions.
    timetable_most_slack: usize = 4, tested 1..=4;
    /// Timetables gain by making moves at the same time, so they are tried only if this many moves
    /// can be made at once. Their share is then 1, and grows by 1 with each further such move. It
    /// halves with each move that the length is above the assignment bound, except the first.
    timetable_least_concurrency: usize = 5, tested 1..=3;
    /// Their share grows no further than this.
    timetable_most_share: usize = 8, tested 1..=8;
    /// The ticks of the first attempt on a length. They grow when they prove too few.
    timetable_first_ticks: usize = 10, tested 3..=10;
    /// The conflicts that the solver is allowed in the first attempt. They grow with each failure.
    timetable_first_conflicts: usize = 4000, tested 1..=4000;
    /// The solver's cost for each propagation or new clause.
    sat_step_cost: f64 = 400.0, tested 1.0..=1000.0;

    // Arguments and certificates.

    /// The most positions of an abstraction. The referee solves each abstraction again, and far
    /// more slowly.
    argument_positions: usize = 200_000, tested 3..=3000;
    /// The table entries that may go into looking for a split. They take about a second.
    argument_split_work: usize = 20_000_000, tested 100..=100_000;
    /// The most pieces in a group. With one more, the search for groups could take seconds.
    argument_group_size: usize = 6, tested 2..=8;
    /// The moves that may go into counting crossings. They take about a second.
    argument_crossing_work: usize = 100_000_000, tested 100..=1_000_000;
    /// The most positions that a certificate lists.
    certificate_positions: usize = 5_000_000, tested 10..=100_000;

    // Iterative deepening.

    /// Without a time limit, it gives up after this many positions.
    deepening_positions: usize = 1_000_000, tested 1000..=1_000_000;
    /// The most positions that it remembers.
    deepening_table: usize = 1 << 22, tested 256..=1 << 14;

    // Choosing and counting solutions.

    /// On up to this many squares, each play is written out in the fewest moves. On a larger board
    /// that would search all squares for each of thousands of plays.
    shortest_plays_squares: usize = 400, tested 4..=100;
    /// In choosing among the shortest solutions, this many positions of each depth are considered.
    /// More find a solution with fewer walks, but more slowly.
    choice_width: usize = 96, tested 1..=8;
    /// The count of distinct solutions is given up after this many steps, which take some seconds.
    distinct_most_work: usize = 30_000_000, tested 100..=10_000_000;

    // The census of all positions.

    /// With more positions than this, the diameter is only bounded, because their graph would take
    /// gigabytes.
    diameter_most_positions: usize = 20_000_000, tested 100..=100_000;
    /// The number of searches from single positions, which rule out other positions as ends of the
    /// diameter. Each costs about as much as testing 16 of those others.
    diameter_rounds: usize = 32, tested 1..=32;
    /// `explore` begins with keys. It pays for bit arrays only once it has met one in this many of
    /// all possible positions.
    census_keys_one_in: usize = 4096, tested 1..=4096;
    /// It must also have met at least this many positions.
    census_least_keys: usize = 1500, tested 1..=1500;
    /// It uses decision diagrams instead if there are at least this many possible positions, and
    /// the graph is narrow.
    census_least_symbolic: usize = 10_000_000, tested 1..=100_000;
}

impl Tuning {
    /// What an engine's share is divided by, after this much work with no answer.
    pub fn fatigue(&self, work: f64) -> f64 {
        (1.0 + work / self.fatigue_work).min(self.most_fatigue)
    }
}
