//! Packs of levels, and the files that `design` writes.
//!
//! No test here depends on the machine's speed: each search is small enough to finish, and has
//! ample time.

use itertools::Itertools;
use kgraph::petgraph::algo::{
    connected_components, dijkstra, is_isomorphic, is_isomorphic_matching,
};
use kgraph::petgraph::graph::{NodeIndex, UnGraph};
use kgraph::{Design, DesignGoal, DesignOptions, Level, Movement, Puzzle, Spec, Square, Turns};

use crate::design::{AMPLE_TIME, AMPLE_TIMEOUT, designed, solved_length};
use crate::{Run, command, run};

fn pack_options(white: usize, black: usize, levels: usize) -> DesignOptions {
    let mut options = DesignOptions::new(white, black);
    options.levels = Some(levels);
    options.limits = options.limits.timeout(AMPLE_TIME);
    options
}

fn level(design: &Design) -> &Level {
    design.level.as_ref().unwrap()
}

/// The knight's move graph, in which each node says whether the piece on it has this `symbol`.
fn graph_with_pieces(spec: &Spec, symbol: &str) -> UnGraph<Option<bool>, ()> {
    let graph = spec.board.move_graph(Movement::KNIGHT).unwrap();
    graph.map(|_, square| spec.start.get(square).map(|own| own == symbol), |_, ()| ())
}

/// The length of a knights' puzzle if pieces could pass through one another. It tries every way to
/// give the pieces different squares to end on.
fn assignment_bound(spec: &Spec) -> usize {
    let graph = spec.board.move_graph(Movement::KNIGHT).unwrap();
    let node = |square: &Square| NodeIndex::new(spec.board.index_of(*square).unwrap());
    let distances_from = |square: &Square| dijkstra(&graph, node(square), None, |_| 1);
    let distances = spec.start.keys().map(distances_from).collect_vec();
    let may_end = |(symbol, end): (&String, &Square)| match &spec.goal {
        None => spec.start.get(end).is_some_and(|starting| starting != symbol),
        Some(goal) if goal.values().flatten().contains(symbol) => {
            goal.get(end) == Some(&Some(symbol.clone()))
        }
        Some(goal) => !goal.contains_key(end),
    };
    let assignments = spec.board.squares().permutations(spec.start.len());
    let allowed = assignments.filter(|ends| spec.start.values().zip(ends).all(may_end));
    let cost =
        |ends: Vec<Square>| distances.iter().zip(&ends).map(|(to, end)| to[&node(end)]).sum();
    allowed.map(cost).min().unwrap()
}

/// The squares without which `solve` finds the same length.
fn spare_squares(design: &Design) -> Vec<Square> {
    let spec = design.to_spec();
    let is_spare = |square: &Square| {
        let mut smaller = spec.clone();
        smaller.board = spec.board.without([*square]);
        if let Some(goal) = &mut smaller.goal {
            goal.retain(|at, want| at != square || want.is_some());
        }
        solved_length(&smaller) == Some(design.length)
    };
    spec.board.squares().filter(is_spare).collect()
}

/// The start squares of the pieces without which `solve` finds the same length.
fn spare_pieces(design: &Design) -> Vec<Square> {
    let spec = design.to_spec();
    let is_spare = |square: &Square| {
        let mut fewer = spec.clone();
        fewer.start.remove(square).is_some() && solved_length(&fewer) == Some(design.length)
    };
    spec.board.squares().filter(is_spare).collect()
}

#[test]
fn levels_rise_over_all_lengths_need_every_square_and_are_the_same_on_one_thread() {
    let mut options = pack_options(2, 2, 20);
    options.squares = Some(8);
    options.most_squares = Some(10);
    let pack = designed("4x4", &options);
    let levels = &pack.puzzles;
    assert!(levels.iter().map(|design| level(design).number).eq(1..=20));
    assert!(levels.is_sorted_by_key(|design| (design.length, level(design).away)));
    assert!(levels[0].length <= 12 && (32..=40).contains(&levels[19].length));
    for design in levels {
        let spec = design.to_spec();
        assert_eq!(solved_length(&spec), Some(design.length));
        assert_eq!(2 * level(design).away, design.length - assignment_bound(&spec));
        assert!(level(design).spare_squares.is_empty() && spare_squares(design).is_empty());
    }
    assert!(levels.iter().filter(|design| level(design).contiguous).count() >= 12);

    // No graph is used more than twice, and there are trees, rings, and graphs with several cycles.
    let graph = |design: &Design| design.to_spec().board.move_graph(Movement::KNIGHT).unwrap();
    let graphs = levels.iter().map(graph).collect_vec();
    for one in &graphs {
        assert!(graphs.iter().filter(|other| is_isomorphic(one, other)).count() <= 2);
    }
    let families = graphs.iter().counts_by(|it| (it.edge_count() + 1 - it.node_count()).min(2));
    assert!(families.len() == 3 && families.values().all(|&count| count >= 4), "{families:?}");

    options.limits = options.limits.threads(1);
    assert_eq!(designed("4x4", &options), pack);
}

/// Whether two swaps have the same graph and placement, perhaps with the colours exchanged.
fn are_isomorphic(one: &Spec, other: &Spec) -> bool {
    let matches_with = |symbol| {
        let (one, other) = (graph_with_pieces(one, "W"), graph_with_pieces(other, symbol));
        is_isomorphic_matching(&one, &other, PartialEq::eq, |(), ()| true)
    };
    one.expect == other.expect && (matches_with("W") || matches_with("B"))
}

#[test]
fn a_pack_with_room_for_all_has_each_graph_and_placement_just_once() {
    let mut options = pack_options(2, 2, 1000);
    options.squares = Some(8);
    options.lengths = 30..=40;
    let pack = designed("4x4", &options);
    for design in &pack.puzzles {
        assert_eq!(level(design).spare_squares, spare_squares(design));
    }

    options.levels = None;
    options.top = 100_000;
    let mut different: Vec<Spec> = Vec::new();
    for spec in designed("4x4", &options).puzzles.iter().map(Design::to_spec) {
        if !different.iter().any(|known| are_isomorphic(known, &spec)) {
            different.push(spec);
        }
    }
    assert!(different.len() > 10, "{}", different.len());
    assert_eq!((pack.puzzles.len(), pack.stopped), (different.len(), None));
}

#[test]
fn colours_that_no_rule_looks_at_make_no_new_level() {
    let count = |white, black, turns| {
        let mut options = pack_options(white, black, 1000);
        options.goal = DesignGoal::Hero(None);
        options.turns = turns;
        designed("3x3", &options).puzzles.len()
    };
    assert_eq!(count(1, 1, Turns::Any), count(2, 0, Turns::Any));
    assert!(count(1, 1, Turns::Alternate) > count(2, 0, Turns::Alternate));
}

#[test]
fn the_levels_of_a_hero_are_rated_truly() {
    let mut options = pack_options(0, 2, 40);
    options.goal = DesignGoal::Hero(Some("c4".parse().unwrap()));
    options.squares = Some(7);
    options.contiguous = true;
    let pack = designed("3x4", &options);
    assert_eq!((pack.puzzles.len(), pack.stopped), (40, None));
    for design in &pack.puzzles {
        let spec = design.to_spec();
        assert_eq!((solved_length(&spec), spec.board.square_count()), (Some(design.length), 7));
        assert_eq!(spec.description.as_deref(), Some("Bring the white knight to c4."));
        let side_by_side = spec.board.move_graph("wazir".parse().unwrap()).unwrap();
        assert_eq!(connected_components(&side_by_side), 1);
        assert_eq!(level(design).spare_squares, spare_squares(design));
        assert_eq!(level(design).spare_pieces, spare_pieces(design));
        assert_eq!(level(design).away, (design.length - assignment_bound(&spec)) / 2);
    }
    assert!(pack.puzzles.iter().any(|design| !level(design).spare_pieces.is_empty()));
}

/// A temporary folder to run commands in.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn kgraph(&self, arguments: &str) -> Run {
        run(command(arguments).current_dir(self.0.path()), "")
    }

    fn design(&self, arguments: &str) -> Run {
        self.kgraph(&format!("design {arguments} {AMPLE_TIMEOUT}"))
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The `source` of a puzzle file.
    fn source(&self, name: &str) -> String {
        self.read(name).parse::<Puzzle>().unwrap().setup().source().unwrap().to_owned()
    }
}

#[test]
fn a_pack_is_written_checked_and_printed() {
    let folder = Folder::new();
    let search = "3x4 --white 2 --squares 9 --length 10..30 --distinct ..4";
    let made = folder.design(&format!("{search} --levels 10 -o new/pack/ --json"));
    assert_eq!((made.code, made.err.as_str()), (0, ""));
    let made = made.json();
    let checked = folder.kgraph("check new/pack --json").json();
    assert_eq!(checked["counts"]["agrees"], 10);
    let files = checked["files"].as_array().unwrap();
    for (level, file) in made["puzzles"].as_array().unwrap().iter().zip(files) {
        assert_eq!(level["length"], file["length"]);
        let counted = folder.kgraph(&format!("solve {} --count --json", file["file"])).json();
        assert_eq!(counted["distinct"], level["distinct"]);
        assert!(["1", "2", "3", "4"].contains(&level["distinct"].as_str().unwrap()));
    }
    assert_eq!(folder.kgraph("render new/pack -o pack.pdf").code, 0);
    assert!(std::fs::read(folder.path("pack.pdf")).unwrap().starts_with(b"%PDF"));

    // A shorter pack in the same folder warns of the levels that are left over.
    let shorter = folder.design(&format!("{search} --levels 3 -o new/pack"));
    assert!(shorter.err.contains("level_04.toml"), "{}", shorter.err);
}

#[test]
fn appended_levels_get_new_numbers_and_repeat_none() {
    let folder = Folder::new();
    // There are only so many such puzzles, so the runs must share them out.
    let all = folder.design("3x3 --white 2 --levels 1000 --json").json();
    let count = all["puzzles"].as_array().unwrap().len();
    for levels in [2, count - 2] {
        let run = folder.design(&format!("3x3 --white 2 --levels {levels} --append -o pack"));
        assert_eq!((run.code, run.err.as_str()), (0, ""));
    }
    assert_eq!(folder.design("3x3 --white 2 --levels 1 --append -o pack").code, 1);
    let checked = folder.kgraph("check pack --json").json();
    let puzzles = checked["files"].as_array().unwrap().iter().map(|file| &file["puzzle"]);
    assert!(puzzles.clone().map(|puzzle| puzzle["diagram"].to_string()).all_unique());
    let titles = puzzles.map(|puzzle| puzzle["title"].as_str().unwrap());
    assert!(titles.eq((1..=count).map(|number| format!("Level {number}"))));

    std::fs::write(folder.path("pack/notes.toml"), "start = 3").unwrap();
    for arguments in ["3x4 --white 1", "3x4 --white knight,bishp"] {
        assert_eq!(folder.design(&format!("{arguments} --levels 2 --append -o pack")).code, 2);
        assert_eq!(std::fs::read_dir(folder.path("pack")).unwrap().count(), count + 1);
    }
}

#[test]
fn a_listed_army_gives_what_a_puzzle_with_those_pieces_gives() {
    let folder = Folder::new();
    let listed = folder.design("3x3 --white knight,bishop --black bishop,knight --json").json();
    let like = folder.design("♘♗./.../♞♝. --json").json();
    let lengths = |found: &serde_json::Value| {
        found["puzzles"].as_array().unwrap().iter().map(|it| it["length"].clone()).collect_vec()
    };
    assert_eq!((lengths(&listed), lengths(&listed).len()), (lengths(&like), 5));
    let searched = &listed["searched"];
    assert_eq!(searched["white"], serde_json::json!(["knight", "bishop"]));
    assert_eq!(
        (&searched["boards"], &searched["placements"]),
        (&1.into(), &like["searched"]["placements"])
    );
    assert!(
        folder.design("3x3 --white knight,camel --black 2").err.contains("1 knight and 1 camel")
    );
}

#[test]
fn a_class_is_marked_with_one_line_for_each_file() {
    let folder = Folder::new();
    let printout = folder.kgraph("solve guarini").out;
    let solution = printout.rsplit("\n\n").next().unwrap();
    std::fs::create_dir(folder.path("answers")).unwrap();
    for (name, text) in [
        ("ann", format!("Ann Smith, s1234567\n2026-12-31\n{solution}total = 16\n")),
        ("bob", "Bob\na1-b3\nb3-b2\n".into()),
        ("cy", "a1-b3\nthen maybe c1\n".into()),
    ] {
        std::fs::write(folder.path(&format!("answers/{name}.txt")), text).unwrap();
    }
    let marked = folder.kgraph("verify guarini answers missing.txt");
    let wanted =
        ["Valid: 16", "move 2, on line 3,", "Not read: on line 2", "Not read: cannot read"];
    assert!(
        marked.out.lines().zip_eq(wanted).all(|(line, it)| line.contains(it)),
        "{}",
        marked.out
    );
    assert_eq!((marked.code, marked.err.matches("holds no move").count()), (2, 4));
    let marked = folder.kgraph("verify guarini answers/ann.txt answers/bob.txt --json");
    let files = &marked.json()["files"];
    assert_eq!((marked.code, &files[0]["length"], &files[1]["line"]), (1, &16.into(), &3.into()));
}

#[test]
fn a_mistyped_move_is_never_ignored_but_a_heading_is() {
    let solution = Folder::new().kgraph("solve guarini").out;
    let solution = solution.rsplit("\n\n").next().unwrap();
    let marked = |line: &str| run(&mut command("verify guarini -"), format!("{line}\n{solution}"));
    for line in
        ["а2-с1", "ａ２－ｃ１", "17. cl-bl", "al to bl", "17. Nbl", "1c-2a", "c 1 - a 2", "z99-z98"]
    {
        assert_ne!(marked(line).code, 0, "{line}");
    }
    for line in ["CS101 - HW3", "Mary-Anne O'Neil", "1. My solution", "31-12-2026"] {
        let marked = marked(line);
        assert!(
            marked.code == 0 && marked.out.contains("Ignored 1 line "),
            "{line}: {}",
            marked.err
        );
    }
}

#[test]
fn a_pack_with_fewer_levels_than_were_asked_for_exits_with_1() {
    assert_eq!(Folder::new().design("3x3 --white 1 --levels 50").code, 1);
}

#[test]
fn a_pack_is_refused_an_output_that_is_no_folder_or_holds_its_input() {
    let folder = Folder::new();
    assert_eq!(folder.design("3x4 --white 1 --levels 2 -o pack/").code, 0);
    std::fs::write(folder.path("pack.pdf"), "").unwrap();
    for (arguments, words) in [
        ("3x4 --white 2 --levels 3 -o one.toml", "name a folder"),
        ("3x4 --white 2 --levels 3 -o pack.pdf/", "not a folder"),
        ("pack/level_01.toml --levels 2 -o pack/", "is an input"),
    ] {
        let refused = folder.design(arguments);
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments}: {}", refused.err);
    }
}

/// Edits `file` and runs `arguments` again. The file must then be as it was first made, a warning
/// must name the `backup`, and `copy` must hold the edit.
fn assert_edit_is_kept(folder: &Folder, arguments: &str, file: &str, backup: &str, copy: &str) {
    let made = folder.read(file);
    let edited = format!("{made}# edited before {backup}\n");
    std::fs::write(folder.path(file), &edited).unwrap();
    let again = folder.design(arguments);
    assert!(again.err.contains(backup) && again.json()["warnings"].to_string().contains(backup));
    assert_eq!((folder.read(file), folder.read(copy)), (made, edited));
}

#[test]
fn files_with_other_content_are_copied_aside_before_they_are_replaced() {
    let folder = Folder::new();
    let pack = "3x4 --white 1 --levels 3 -o pack/ --json";
    let single = "3x4 --white 1 -o hardest.toml --json";
    // Writing the same content a second time needs no backup.
    for arguments in [pack, pack, single, single] {
        assert_eq!(folder.design(arguments).err, "");
    }
    for backup in ["replaced_1", "replaced_2"] {
        let copy = format!("pack/{backup}/level_02.toml");
        assert_edit_is_kept(&folder, pack, "pack/level_02.toml", backup, &copy);
    }
    for backup in ["hardest.toml.1.bak", "hardest.toml.2.bak"] {
        assert_edit_is_kept(&folder, single, "hardest.toml", backup, backup);
    }
    // Only the edited file was copied, and `check` does not count the copies.
    assert_eq!(std::fs::read_dir(folder.path("pack/replaced_1")).unwrap().count(), 1);
    assert_eq!(folder.kgraph("check pack --json").json()["counts"]["agrees"], 3);
}

#[test]
fn the_source_of_a_file_is_a_command_that_makes_it_again() {
    let folder = Folder::new();
    folder.design("3x4 --white 2 --top 7 -o first/");
    let source = folder.source("first/puzzle_07.toml");
    folder.kgraph(&format!("{} -o second/", source.strip_prefix("kgraph ").unwrap()));
    assert_eq!(folder.read("second/puzzle_07.toml"), folder.read("first/puzzle_07.toml"));
}

#[test]
fn the_source_of_a_search_that_was_cut_short_says_that_it_may_not_be_found_again() {
    // The memory limit lets the smaller boards be swept, and stops the larger ones at once.
    let folder = Folder::new();
    let cut = folder
        .design("3x4 --white 2 --squares 7..10 --levels 1 --max-memory 256K --threads 1 -o cut/");
    assert!(cut.out.contains("cut short"), "{}", cut.out);
    assert!(folder.source("cut/level_01.toml").contains("may not find it"));
}
