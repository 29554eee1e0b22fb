//! Every weight and cap of the search, with what it trades.
//!
//! None of them bears on whether an answer is true. The property tests draw each from the range
//! beside it, so that tiny puzzles reach every cap and every hand-over. Costs are in nanoseconds
//! of one core, as fitted on the `ladder` and `field` benchmarks; shares are of the same clock.

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, tested $range:expr;)*) => {
        #[derive(Debug, Clone, Copy)]
        pub(super) struct Tuning {
            $($(#[$doc])* pub $name: $type,)*
        }

        impl Tuning {
            pub const USUAL: Self = Self { $($name: $default,)* };

            /// Each value is the usual one, or else drawn evenly on a logarithmic scale.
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

    /// How far the clock runs past the next engine's turn. More lets engines run side by side;
    /// less wastes less once one of them has the answer.
    overlap: f64 = 0.15, tested 0.001..=3.0;
    /// Until this time on the clock no thread is started, which would cost more than it gains.
    parallel_after: f64 = 3e6, tested 1e3..=1e9;
    /// Diagrams and timetables win soon or hardly at all. So their share falls to 1/2, 1/3 and so
    /// on for each so much of their work, down to one in so many.
    fatigue_work: f64 = 2e9, tested 1e3..=1e9;
    most_fatigue: f64 = 5.0, tested 1.0..=10.0;

    /// A goal with open squares is decided by trying each choice of those that end empty, until
    /// this many squares have been looked at. More decides more goals, and delays the search of the
    /// rest.
    zone_work: usize = 2_000_000, tested 1..=1000;

    // Breadth-first search over keys.

    /// Its cost for each step that it tries.
    plain_step_cost: f64 = 80.0, tested 3.0..=300.0;
    /// The work that it does before anything else is prepared, which keeps tiny puzzles instant.
    plain_head_start: f64 = 500e3, tested 1.0..=1e5;
    /// Its share while it keeps up with the lower bound.
    plain_share: f64 = 1.0, tested 0.01..=10.0;
    /// That share halves for each time that it lags by this many steps,
    plain_lag: f64 = 3.0, tested 0.5..=10.0;
    /// down to this.
    plain_least_share: f64 = 1.0 / 64.0, tested 0.001..=1.0;
    /// Once the goal's side is exhausted, the start's is still counted out up to this many
    /// positions, since "all N positions" is the plainer reason.
    worth_counting: usize = 200_000, tested 1..=300;
    /// The parents whose children are sorted together. Fewer stay within the cache; more need
    /// fewer buckets.
    bucket_parents: usize = 4096, tested 1..=64;
    /// More buckets than this cost more to choose among than they save in sorting.
    most_buckets: usize = 1024, tested 1..=16;
    /// The memory for the children of one task. More has less overhead, and checks the clock less
    /// often.
    task_bytes: usize = 2 << 20, tested 16..=4096;
    /// The tasks between two rounds of dropping duplicates. Fewer hold less memory, and merge more
    /// often.
    wave_tasks: usize = 64, tested 1..=4;
    /// If the children of one position could take more than this, no search of positions is tried:
    /// two layers would never fit, and one could not be interrupted.
    most_children_bytes: usize = 128 << 20, tested 1 << 20..=1 << 27;

    // Bit arrays.

    /// Their cost for each position of the whole space. They begin once the other engines have
    /// spent, or look like spending, as much.
    bit_cost: f64 = 10.0, tested 0.5..=1000.0;
    /// How many times as much they may spend as the clock shows, beside the guided engines
    bit_share: f64 = 1.2, tested 0.1..=30.0;
    /// and beside plain search alone. More spares large searches; less spares those that reach few
    /// positions.
    bit_share_alone: f64 = 30.0, tested 0.1..=1000.0;
    /// How many times as much they cost on a narrow graph, whose layers are many and thin.
    bit_narrow_factor: f64 = 15.0, tested 1.0..=30.0;
    /// What their tables cost to build, however small the puzzle.
    bit_setup_cost: f64 = 10e6, tested 1.0..=1e6;
    /// The most positions in a tile. More have fewer moves to work out; fewer stay within the
    /// cache.
    most_tile_positions: usize = 65_536, tested 1..=1000;
    /// A layer is pulled, not pushed, once it touches one tile in this many.
    pull_one_in: usize = 3, tested 1..=50;

    // Decision diagrams.

    /// They are tried on graphs of up to so many squares and independent cycles, and with an order
    /// that has at most so many edges across any cut.
    diagram_most_squares: usize = 48, tested 8..=80;
    diagram_most_cycles: usize = 12, tested 1..=100;
    diagram_most_width: usize = 6, tested 3..=100;
    /// The time on the clock before they begin, their share, and the cost of each operation.
    diagram_delay: f64 = 3e6, tested 1.0..=1e5;
    diagram_share: f64 = 4.0, tested 0.1..=100.0;
    diagram_step_cost: f64 = 200.0, tested 1.0..=100.0;
    /// Their share shrinks while their layers span less than this much of the lower bound, or while
    /// the order is wider than this. Up to that width they are far quicker than bit arrays.
    diagram_keeping_up: f64 = 0.7, tested 0.01..=1.0;
    diagram_best_width: usize = 4, tested 2..=20;
    /// The operations between two looks at the clock.
    diagram_steps_at_a_time: usize = 30_000, tested 300..=3000;
    /// Dead nodes are kept until there are this many, as their results are often needed again.
    diagram_garbage_nodes: usize = 1 << 24, tested 10..=1000;

    // Bounds.

    /// The cost of a guided search for each position, and for each step from it.
    guided_position_cost: f64 = 1800.0, tested 25.0..=2500.0;
    guided_step_cost: f64 = 60.0, tested 3.0..=300.0;
    /// The most pieces of an army that are matched to targets, at most 64. Beyond that each counts
    /// its nearest.
    most_matched: usize = 64, tested 1..=6;
    /// The longest distance in a matching, which leaves room in 16 bits for prices to drift.
    most_matched_distance: usize = 2000, tested 1..=8;
    /// The crowding bound needs at most one square in this many to be empty, or it adds nothing.
    crowded_one_in: usize = 4, tested 1..=4;
    /// The entries of its first table, of its last, and its cost for each. Each has four times
    /// those of the one before.
    crowding_first_entries: usize = 1 << 14, tested 4..=300;
    crowding_most_entries: usize = 1 << 23, tested 300..=3000;
    crowding_entry_cost: f64 = 3000.0, tested 1.0..=1000.0;

    // Additive abstractions.

    /// The time on the clock before the first table, their share, and the cost of each entry.
    abstraction_delay: f64 = 2e6, tested 1.0..=1e5;
    abstraction_share: f64 = 1.0, tested 0.1..=100.0;
    abstraction_entry_cost: f64 = 50.0, tested 0.1..=100.0;
    /// The entries that they may work out in vain before their share shrinks.
    abstraction_patience: f64 = 200e3, tested 10.0..=1e5;
    /// They retire when their work is this many times what it was at their last gain.
    abstraction_most_idle: f64 = 100.0, tested 1.0..=30.0;
    /// What each table adds to the cost of a position.
    abstraction_lookup_cost: f64 = 30.0, tested 1.0..=100.0;
    /// They are not tried if three quarters of the edges are in blocks of more than this many.
    abstraction_most_block: usize = 40, tested 4..=200;
    /// The splits in use. More guide a beam better, and each is given less work.
    abstraction_splits: usize = 3, tested 1..=3;
    /// The size of the first tables. It grows by one for each so many entries of work for each
    /// edge: more tries choose better splits, and fewer reach larger tables.
    abstraction_first_size: f64 = 300.0, tested 3.0..=300.0;
    abstraction_tries: f64 = 0.3, tested 0.1..=30.0;
    /// The most entries of one table.
    abstraction_most_entries: usize = 1 << 26, tested 10..=10_000;
    /// At this many times the assignment bound they are used without it.
    abstraction_lead: f64 = 1.15, tested 0.9..=2.0;

    // Built solutions.

    /// The time on the clock before the first is built, unless any will do. Until then a small
    /// puzzle may be solved outright.
    builder_delay: f64 = 5e6, tested 1.0..=1e6;
    /// The cost of each square that a search for a way visits.
    builder_step_cost: f64 = 100.0, tested 1.0..=1000.0;
    /// Its share, which falls to 1/2, 1/3 and so on for each so many attempts without a gain,
    builder_share: f64 = 0.3, tested 0.01..=10.0;
    builder_patience: f64 = 10.0, tested 1.0..=100.0;
    /// until it retires after this many.
    builder_attempts: usize = 200, tested 1..=20;
    /// The most memory for the armies' flows. Many small armies gain little from them.
    most_flow_bytes: usize = 64 << 20, tested 100..=100_000;

    // Shortening.

    /// Its share while the best solution is twice the bound or more, its cost for each position,
    /// and how many it stores between two looks at the clock.
    shortener_share: f64 = 0.8, tested 0.1..=100.0;
    shortener_step_cost: f64 = 50.0, tested 1.0..=100.0;
    shortener_steps_at_a_time: usize = 50_000, tested 1..=1000;
    /// What its share gains just after it has found a shorter solution.
    shortener_zeal: f64 = 1.5, tested 0.01..=10.0;
    /// The most positions for one part of a solution: at first, and in the end. They double over so
/// many fruitless attempts for each move, and a gain undoes so many of those.
    shortener_first_effort: f64 = 100.0, tested 4.0..=100.0;
    shortener_most_effort: f64 = 200e3, tested 100.0..=1000.0;
    shortener_patience: f64 = 3.0, tested 0.01..=10.0;
    shortener_relief: f64 = 20.0, tested 1.0..=100.0;
    /// The squares of a part, for each doubling of the positions. Many small parts gain more than a
    /// few large ones.
    shortener_reach: f64 = 0.7, tested 0.3..=3.0;
    /// The most moves of a part, for each of its squares, and how far ahead they are looked for.
    shortener_moves_a_square: usize = 20, tested 1..=20;
    shortener_lookahead: usize = 2000, tested 1..=100;
    /// Without a time limit it retires after this many positions without a gain.
    shortener_most_idle: usize = 30_000_000, tested 100..=100_000;

    // The beam.

    /// Its first width. Each round is half as wide again.
    beam_first_width: usize = 4, tested 1..=8;
    /// It has twice its share until it is this many positions ahead.
    beam_head_start: f64 = 2000.0, tested 1.0..=2000.0;
    /// Its share falls from 1 to 1/2, 1/3 and so on, for each time that it goes this many rounds
    /// without a gain,
    beam_patience: usize = 3, tested 1..=5;
    /// down to this.
    beam_least_share: f64 = 0.2, tested 0.01..=1.0;
    /// It keeps this much of that once only one shorter length is left.
    beam_last_share: f64 = 0.5, tested 0.01..=1.0;
    /// With no solution yet, a beam goes this many times the lower bound deep, and a little more.
    beam_depth: usize = 4, tested 1..=6;
    /// It gives up after this many depths without a lower rating, and a few more when it is wide.
    beam_stall: usize = 30, tested 1..=30;
    /// A beam that finds nothing is widened no further than this.
    beam_most_width: usize = 1 << 20, tested 2..=1000;

    // Search by novelty.

    /// The time on the clock before it begins, if there is still no solution.
    novelty_delay: f64 = 100e6, tested 1.0..=1e6;
    /// The steps that it rates between two looks at the clock, and before it gives up.
    novelty_steps_at_a_time: usize = 5000, tested 1..=100;
    novelty_most_steps: usize = 20_000_000, tested 100..=100_000;

    // Timetables.

    /// Their networks grow with the square of the board, and their clauses with the armies.
    timetable_most_squares: usize = 256, tested 8..=256;
    timetable_most_armies: usize = 40, tested 2..=8;
    /// Farther above the assignment bound than this, the solver is no match for a search of
    /// positions.
    timetable_most_slack: usize = 4, tested 1..=4;
    /// They gain by making moves at once, so they get no share until this many can be made,
    timetable_least_concurrency: usize = 5, tested 1..=3;
    /// then this share for each further one, which halves with each move above the bound but the
    /// first,
    timetable_share: f64 = 1.0, tested 0.1..=30.0;
    /// for up to this many.
    timetable_most_concurrency: usize = 8, tested 1..=8;
    /// The ticks and the conflicts of the first attempt on a length. Both grow with each failure.
    timetable_first_ticks: usize = 10, tested 3..=10;
    timetable_first_conflicts: usize = 4000, tested 1..=4000;
    /// The solver's cost for each propagation or new clause.
    sat_step_cost: f64 = 400.0, tested 1.0..=1000.0;

    // Arguments and certificates.

    /// The most positions of an abstraction. The referee solves each again, far more slowly.
    argument_positions: usize = 200_000, tested 3..=3000;
    /// The entries that may go into looking for a split, and the moves into counting crossings.
    /// Each takes about a second.
    argument_split_work: usize = 20_000_000, tested 100..=100_000;
    argument_crossing_work: usize = 100_000_000, tested 100..=1_000_000;
    /// The most positions that a certificate lists.
    certificate_positions: usize = 5_000_000, tested 10..=100_000;

    // The rest.

    /// Without a time limit, iterative deepening gives up after this many positions.
    deepening_positions: usize = 1_000_000, tested 1000..=1_000_000;
    /// The most positions that it remembers.
    deepening_table: usize = 1 << 22, tested 256..=1 << 14;
    /// On up to this many squares a play is spelled in the fewest moves. On more, that would search
    /// the whole board for each of thousands of plays.
    shortest_plays_squares: usize = 400, tested 4..=100;
    /// Among shortest solutions, this many positions of each depth are considered. More finds
    /// fewer walks, more slowly.
    choice_width: usize = 96, tested 1..=8;
    /// Counting distinct solutions is given up after this many steps, which take some seconds.
    distinct_most_work: usize = 30_000_000, tested 100..=10_000_000;
    /// Beyond this many positions the diameter is only bounded: their graph would take gigabytes.
    diameter_most_positions: usize = 20_000_000, tested 100..=100_000;
    /// The searches from single positions that spare others theirs. Each costs as much as about 16
    /// of those.
    diameter_rounds: usize = 32, tested 1..=32;
    /// `explore` uses keys for one position in this many, or for this many, before it pays for bit
    /// arrays.
    census_keys_one_in: usize = 4096, tested 1..=4096;
    census_least_keys: usize = 1500, tested 1..=1500;
    /// It uses decision diagrams instead for at least so many positions, and at most this width.
    census_least_symbolic: usize = 10_000_000, tested 1..=100_000;
    census_most_width: usize = 5, tested 3..=30;
}

impl Tuning {
    /// What an engine's share is divided by, after this much work with no answer.
    pub fn fatigue(&self, work: f64) -> f64 {
        (1.0 + work / self.fatigue_work).min(self.most_fatigue)
    }
}
