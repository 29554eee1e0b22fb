use std::fs;

use itertools::Itertools;

use crate::{FOUR_KNIGHTS, kgraph};

fn rendered(arguments: &str, extension: &str, puzzle: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("picture.{extension}"));
    let run = kgraph(&format!("render - {arguments} -o '{}'", file.display()), puzzle);
    assert_eq!(run.code, 0, "{}", run.err);
    fs::read(file).unwrap()
}

fn frames(gif: &[u8]) -> usize {
    gif::DecodeOptions::new().read_info(gif).unwrap().into_iter().map(Result::unwrap).count()
}

#[test]
fn numbered_edges_are_the_published_ones() {
    let list = kgraph("export - --format edges --labels numbers", FOUR_KNIGHTS).out;
    assert_eq!(
        list.lines().filter(|line| !line.starts_with('#')).join(", "),
        "0 6, 0 7, 1 8, 2 4, 2 7, 3 5, 3 8, 4 8, 5 9"
    );
}

#[test]
fn the_graph_of_positions_marks_a_solution_and_has_a_limit() {
    let graph = kgraph("export - --graph states --format json", FOUR_KNIGHTS).json();
    let marked = |list: &str, key: &str| {
        graph[list].as_array().unwrap().iter().filter(|item| item[key] != false).count()
    };
    assert_eq!(
        [
            marked("nodes", "id"),
            marked("nodes", "start"),
            marked("nodes", "goal"),
            marked("nodes", "solution"),
            marked("edges", "solution")
        ],
        [1260, 1, 1, 41, 40]
    );
    assert_eq!(kgraph("export puzzles/seventh_guest.toml --graph states", "").code, 2);
}

#[test]
fn the_four_knights_animation_is_small_and_follows_the_solution() {
    let gif = rendered("", "gif", FOUR_KNIGHTS);
    assert!(gif.len() < 1_000_000, "{}", gif.len());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("longer.txt");
    let moves =
        kgraph("solve -", FOUR_KNIGHTS).out.replace("  d4-c2-a3-c4-b2", "  d4-c2-d4-c2-a3-c4-b2");
    fs::write(&file, moves).unwrap();
    assert_eq!(
        (
            frames(&gif),
            frames(&rendered(&format!("--solution '{}'", file.display()), "gif", FOUR_KNIGHTS))
        ),
        (1 + 40 * 5, 1 + 42 * 5)
    );
}

#[test]
fn boards_and_impossible_puzzles_get_every_view_and_format() {
    for puzzle in ["board.size = '3x4'", include_str!("../../puzzles/guarini_crossed.toml")] {
        let views = ["both", "board", "graph", "overlay", "strip"]
            .map(|view| rendered(&format!("--view {view}"), "svg", puzzle));
        assert!(
            views.iter().all_unique()
                && views.iter().all(|svg| !String::from_utf8_lossy(svg).contains("<text"))
        );
        assert_eq!(views[0], rendered("", "svg", puzzle));
        assert!(
            rendered("", "png", puzzle).starts_with(b"\x89PNG")
                && rendered("", "HTML", puzzle).starts_with(b"<!doctype")
        );
        assert_eq!(frames(&rendered("", "gif", puzzle)), 1);
    }
}

#[test]
fn a_title_stays_text() {
    let puzzle = "title = '</script><b>R&D</b> \"\\N @@script@@'\nstart = 'B.B/.../W.W'";
    for extension in ["svg", "html"] {
        let text = String::from_utf8(rendered("", extension, puzzle)).unwrap();
        assert!(
            text.contains("&lt;/script&gt;&lt;b&gt;R&amp;D&lt;/b&gt; &quot;\\N @@script@@")
                && !text.contains("<b>")
        );
    }
    assert!(kgraph("export -", puzzle).out.contains(r#"label="</script><b>R&amp;D</b> \"\\N"#));
}

#[test]
fn a_failed_render_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.gif");
    fs::write(&old, "precious").unwrap();
    for (arguments, code, words) in [
        ("200x200", 2, "too many"),
        ("puzzles/guarini.toml --solution -", 1, "illegal"),
        ("puzzles/guarini.toml --view strip", 2, "still"),
    ] {
        let failed = kgraph(&format!("render {arguments} -o '{}'", old.display()), "a1-a2");
        assert!(failed.code == code && failed.err.contains(words), "{}", failed.err);
    }
    assert!(
        kgraph(&format!("render 3x3 -o '{}.bmp'", old.display()), "")
            .err
            .contains(".svg, .png, .pdf, .gif, .html")
    );
    assert_eq!(
        (fs::read_dir(folder.path()).unwrap().count(), fs::read_to_string(old).unwrap().as_str()),
        (1, "precious")
    );
}

#[test]
fn two_pictures_share_no_id_and_link_as_svg_1_1_does() {
    let ids = |puzzle: &str| {
        let svg = String::from_utf8(rendered("", "svg", puzzle)).unwrap();
        assert!(svg.contains("xmlns:xlink") && !svg.contains(" href="));
        svg.split(" id=\"")
            .skip(1)
            .map(|rest| rest[..rest.find('"').unwrap()].to_owned())
            .collect_vec()
    };
    let (knights, rooks) = (ids("start = 'B../..W'"), ids("start = '♜../..♖'"));
    assert!(knights.len() > 2 && knights.iter().chain(&rooks).all_unique());
}

#[test]
fn a_png_in_tiles_is_the_svg_drawn_at_once() {
    use resvg::{tiny_skia, usvg};
    let puzzle = "start = 'B.B........./............/#.........../.........W.W'";
    let svg = String::from_utf8(rendered("", "svg", puzzle)).unwrap();
    let tiled = tiny_skia::Pixmap::decode_png(&rendered("", "png", puzzle)).unwrap();
    let mut whole = tiny_skia::Pixmap::new(tiled.width(), tiled.height()).unwrap();
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &usvg::Resolvers::default());
    resvg::render(&tree.unwrap(), tiny_skia::Transform::from_scale(2.0, 2.0), &mut whole.as_mut());
    let differences = whole.data().iter().zip(tiled.data()).filter(|(a, b)| a.abs_diff(**b) > 100);
    assert!(tiled.width() > 1500 && tiled.height() > 600);
    assert_eq!(differences.count(), 0);
}

#[test]
fn a_board_is_drawn_whatever_its_edges_and_missing_letters_are_named() {
    let queens = "board.size = 60\nstart = { '♕' = 'a1', '♛' = 'b3' }";
    assert!(rendered("--view board", "svg", queens).starts_with(b"<svg"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("x.png");
    let drawn =
        kgraph(&format!("render - -o '{}'", file.display()), "title = 'a桂'\nboard.size = 8");
    assert!(drawn.code == 0 && drawn.err.contains("lacks the characters 桂,"), "{}", drawn.err);
    let bare = String::from_utf8(rendered("", "svg", "board.size = 8")).unwrap();
    assert!(bare.contains("The 8x8 board"));
    let stopped = String::from_utf8(rendered("--timeout 0", "svg", FOUR_KNIGHTS)).unwrap();
    assert!(stopped.contains("at least 4 moves"));
}
