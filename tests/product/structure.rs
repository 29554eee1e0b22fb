use itertools::Itertools;
use kgraph::{AnalyzeOptions, analyze};
use serde_json::json;

use crate::{FOUR_KNIGHTS, kgraph, random_board};

#[test]
fn square_boards_match_the_oeis() {
    let analyses = (1..=10)
        .map(|side| kgraph(&format!("analyze {side} --domination --json"), "").json())
        .collect_vec();
    for (key, from, values) in [
        ("edges", 2, &[0, 8, 24, 48, 80, 120, 168][..]),
        ("diameter", 4, &[5, 4, 4, 5, 6, 6, 7]),
        ("wiener_index", 4, &[288, 708, 1580, 3144, 5804]),
        ("domination_number", 1, &[1, 4, 4, 4, 5, 8, 10, 12, 14, 16]),
        ("independence_number", 1, &[1, 4, 5, 8, 13, 18, 25, 32]),
    ] {
        assert_eq!(
            analyses[from - 1..]
                .iter()
                .take(values.len())
                .map(|analysis| analysis[key].as_i64().unwrap())
                .collect_vec(),
            values,
            "{key}"
        );
    }
    assert!(analyses[2]["diameter"].is_null() && analyses[2]["components"] == 2);
}

#[test]
fn the_four_knights_are_a_tree_with_one_junction() {
    let analysis = kgraph("analyze - --json", FOUR_KNIGHTS).json();
    assert_eq!(
        (&analysis["tree"], &analysis["girth"], &analysis["dead_ends"]),
        (&json!(true), &json!(null), &json!(["b4", "c1", "c3"]))
    );
    let text = kgraph("analyze -", FOUR_KNIGHTS).out;
    assert!(text.contains("is a tree") && text.contains("passes c2"), "{text}");
}

#[test]
fn betweenness_survives_path_counts_beyond_a_float() {
    let analysis = analyze(&"5x2400".parse().unwrap(), &AnalyzeOptions::default())
        .unwrap()
        .centrality
        .unwrap();
    // Each pair at distance d puts d - 1 squares between them.
    let pairs = 12_000.0 * 11_999.0 / 2.0;
    let expected = (analysis.wiener_index.unwrap().to_string().parse::<f64>().unwrap() - pairs)
        / (11_999.0 * 11_998.0 / 2.0);
    assert!((analysis.betweenness.values().sum::<f64>() / expected - 1.0).abs() < 1e-6);
}

#[test]
fn extremal_sets_agree_with_trying_every_set() {
    let mut rng = fastrand::Rng::with_seed(1);
    for piece in ["knight", "king", "queen", "rook", "bishop", "wazir"].into_iter().cycle().take(60)
    {
        let board = random_board(&mut rng, 4, 4, 5);
        let mut options = AnalyzeOptions::default();
        (options.movement, options.domination) = (piece.parse().unwrap(), true);
        let (analysis, graph) =
            (analyze(&board, &options).unwrap(), board.move_graph(options.movement).unwrap());
        let moves = graph
            .node_indices()
            .map(|node| graph.neighbors(node).map(|next| 1_u32 << next.index()).sum::<u32>())
            .collect_vec();
        let attacked = |set: u32| {
            (0..moves.len())
                .filter(|node| set >> node & 1 == 1)
                .fold(0, |all, node| all | moves[node])
        };
        let (is_independent, dominates) = (
            |set: &u32| set & attacked(*set) == 0,
            |set: &u32| (set | attacked(*set)) + 1 == 1 << moves.len(),
        );
        let found = |set: kgraph::Extremal| {
            set.is_proved().then(|| {
                set.squares.iter().map(|&square| 1 << board.index_of(square).unwrap()).sum::<u32>()
            })
        };
        let sets = 0..1_u32 << moves.len();
        assert_eq!(
            found(analysis.independent_set).filter(is_independent).map(u32::count_ones),
            sets.clone().filter(is_independent).map(u32::count_ones).max(),
            "{piece} {board:?}"
        );
        assert_eq!(
            found(analysis.dominating_set.unwrap()).filter(dominates).map(u32::count_ones),
            sets.filter(dominates).map(u32::count_ones).min(),
            "{piece} {board:?}"
        );
    }
}

#[test]
fn zones_belong_to_the_graph_that_is_described() {
    let analyzed = |arguments: &str| kgraph(&format!("analyze {arguments} --json"), "");
    let kings = analyzed("♚.♚/.../♔.♔ --piece king").json()["zones"].clone();
    assert_eq!(kings[0]["squares"].as_array().unwrap().len(), 9);
    assert_eq!(analyzed("B.B/.../W.W --piece king").json()["zones"], kings);
    let mismatched = analyzed("♚.♚/.../♔.♔");
    assert_eq!(mismatched.json()["zones"], serde_json::json!([]));
    assert!(mismatched.err.contains("`--piece king`"), "{}", mismatched.err);
}
