//! Pictures for a lecture or a handout.

use std::io::Read;

use flate2::read::ZlibDecoder;
use itertools::Itertools;

use crate::{FOUR_KNIGHTS, command, kgraph};

fn svg(arguments: &str) -> String {
    let drawn = kgraph(&format!("render - -o - {arguments}"), FOUR_KNIGHTS);
    assert!(
        drawn.code == 0 && drawn.out.starts_with("<svg") && drawn.out.ends_with("</svg>\n"),
        "{}",
        drawn.err
    );
    drawn.out
}

fn bytes(arguments: &str) -> Vec<u8> {
    let output = command(&format!("render {arguments} -o -")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn each_part_can_be_hidden_alone() {
    let parts = [
        ("answer", "takes 40"),
        ("title", "Four knights"),
        ("description", "Swap the white"),
        ("source", "Source:"),
        ("goal", "scale(.0028)"),
        ("names", "aria-label=\"c2\""),
    ];
    for (part, _) in parts {
        let picture = svg(&format!("--hide {part}"));
        assert!(
            parts.iter().all(|&(other, sign)| picture.contains(sign) == (other != part)),
            "{part}"
        );
    }
    let page = kgraph("render - -o - --format html --hide answer,title", FOUR_KNIGHTS).out;
    assert!(page.contains(r#""solution":[],"optimum":null"#) && !page.contains("Four knights"));
}

#[test]
fn a_picture_after_the_last_move_has_the_colours_exchanged() {
    let places = |at: usize, kind: &str| {
        let picture = svg(&format!("--view board --at {at}"));
        let uses = picture.lines().filter_map(|line| line.split_once(&format!("{kind}\" x=")));
        uses.map(|(_, place)| place.to_owned()).sorted().collect_vec()
    };
    assert_eq!(places(0, "p0").len(), 2);
    assert_eq!((places(40, "p0"), places(40, "p1")), (places(0, "p1"), places(0, "p0")));
}

#[test]
fn the_new_views_show_what_they_say() {
    assert!(svg("--view states").matches("<circle").count() > 1260 + 41);
    assert_eq!(svg("--view states --hide answer").matches("<circle").count(), 1260 + 1);
    assert_eq!(svg("--view graph-strip").matches("<polygon").count(), 40);
    assert_eq!(svg("--view overlay+graph").matches("r=\"0.075\"").count(), 10);
    let mixed = kgraph("render puzzles/black_knight.toml --view overlay -o -", "").out;
    let dashes = mixed.split("stroke-dasharray=\"").skip(1).map(|rest| rest.split('"').next());
    // Three sorts of piece, and the rim of the knight's target.
    assert_eq!(dashes.unique().count(), 4);
}

#[test]
fn the_positions_of_a_wrapped_board_can_be_drawn() {
    // There are 72 positions, and the start has a second, larger dot.
    let picture = bytes("B../.../..W --wrap both --view states --hide answer");
    assert_eq!(String::from_utf8(picture).unwrap().matches("<circle").count(), 72 + 1);
}

#[test]
fn size_and_speed_can_be_set() {
    let png = bytes("3x3 --format png --width 333");
    assert_eq!(png[16..20], 333_u32.to_be_bytes());
    let duration = |arguments: &str| {
        let gif = bytes(&format!(
            "puzzles/knight_to_the_corner.toml --view board --format gif {arguments}"
        ));
        let decoder = gif::Decoder::new(&gif[..]).unwrap();
        (
            decoder.width(),
            decoder.into_iter().map(|frame| u32::from(frame.unwrap().delay)).sum::<u32>(),
        )
    };
    let (usual, slow) = (duration("--width 200"), duration("--width 300 --speed 0.5"));
    assert_eq!((usual.0, slow.0, 2 * usual.1), (200, 300, slow.1));
}

#[test]
fn a_booklet_has_six_puzzles_to_a_page_and_solutions_at_the_back() {
    let pages = |arguments: &str| {
        let pdf =
            bytes(&format!("{} --format pdf {arguments}", ["puzzles/guarini.toml"; 7].join(" ")));
        assert!(pdf.starts_with(b"%PDF-"));
        pdf.windows(9).filter(|word| word == b"/MediaBox").count()
    };
    assert_eq!((pages(""), pages("--hide answer")), (5, 2));
}

#[test]
fn a_pdf_has_real_text_with_a_table_back_to_unicode() {
    let pdf = bytes("B.B/.../W.W --format pdf");
    let keyword = b"\nstream\n";
    let mut streams = Vec::new();
    for start in pdf.windows(keyword.len()).positions(|word| word == keyword) {
        let compressed = &pdf[start + keyword.len()..];
        ZlibDecoder::new(compressed).read_to_end(&mut streams).unwrap();
    }
    let streams = String::from_utf8_lossy(&streams);
    // `Tj` shows a string. The table has a row for each character, such as the `a` of `a1`.
    assert!(streams.contains(" Tj\n"));
    assert!(streams.contains("beginbfchar") && streams.contains("> <0061>\n"));
}

#[test]
fn options_that_do_not_suit_one_another_are_refused() {
    for (arguments, words) in [
        ("B.B/.../W.W --at 17", "from 0 to 16"),
        ("B.B/.../W.W --at 1 --format gif", "many positions"),
        ("B.B/.../W.W --speed 2", "only a GIF"),
        ("B.B/.../W.W --format gif --speed nan", "out of range"),
        ("B.B/.../W.W --width 9", "out of range"),
        ("1x300 --view board --format png --width 8000", "too large"),
        ("3x3 --view states", "needs a puzzle"),
        ("puzzles/seventh_guest.toml --view states", "too large"),
        ("B.B/.../W.W B.B/.../W.W", "booklet"),
    ] {
        let refused = kgraph(&format!("render {arguments} -o -"), "");
        assert!(
            refused.code == 2 && refused.out.is_empty() && refused.err.contains(words),
            "{arguments}: {}",
            refused.err
        );
    }
}
