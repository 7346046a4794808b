//! Files as people save them.

use crate::Home;
use crate::frozen::READERS;

fn variants(text: &str) -> [(&str, Vec<u8>); 6] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        ("a byte-order mark and Windows line ends", windows.clone().into()),
        ("UTF-16", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("old Macintosh line ends", text.replace('\n', "\r").into()),
        ("blank lines", format!("\n\n{}\n", text.replace('\n', "\n\n")).into()),
        ("no last newline", text.trim_end().into()),
        ("stray spaces", format!("  {}", text.replace('\n', " \t\n ")).into()),
    ]
}

/// Checks that every variant of some files gives what they do, each in a new home.
fn read_alike(files: &[(&str, String)], result: impl Fn(&Home) -> String) {
    let given = |variant: Option<usize>| {
        let home = Home::frozen();
        for (name, text) in files {
            home.write(
                name,
                variant.map_or(text.clone().into(), |index| variants(text)[index].1.clone()),
            );
        }
        result(&home)
    };
    let clean = given(None);
    for (index, (what, _)) in variants("").into_iter().enumerate() {
        assert_eq!(given(Some(index)), clean, "{} with {what}", files[0].0);
    }
}

fn sample(name: &str) -> String {
    String::from_utf8(Home::frozen().read(name)).unwrap()
}

#[test]
fn settings_and_records_read_alike() {
    let is_text = |name: &str| name.ends_with(".ron") || name.ends_with(".json");
    for (names, line, _) in READERS.into_iter().filter(|reader| is_text(reader.0)) {
        // A study's shard holds the time that it took.
        let timeless = |home: &Home| home.ok(line).split("findings").next().unwrap().into();
        read_alike(&Vec::from_iter(names.split(' ').map(|name| (name, sample(name)))), timeless);
    }
}

#[test]
fn games_own_formats_read_alike() {
    for (game, name) in
        [("ghosts", "ghosts.log"), ("kriegspiel", "games.pgn"), ("checkers", "games.pdn")]
    {
        read_alike(&[(name, sample(name).replace("ann", "Ἀννα 安"))], |home| {
            home.ok(&format!("import {game} {name} --data-dir new"));
            let record = home.ok("export --data-dir new");
            // A log's id comes from its folder.
            record.lines().filter(|line| !line.contains("id: ")).collect()
        });
    }
}

#[test]
fn rulesheets_and_puzzles_read_alike() {
    let sheet = include_str!("../../../../examples/sheets/four.kif");
    let nodes =
        |home: &Home| home.json(r#"perft gdl(path:"a.kif") --depth 3"#)["nodes"].to_string();
    read_alike(&[("a.kif", sheet.into())], nodes);

    let puzzle = "notrv,1111,wall,---,07,R..u.......uB.......................\n";
    for text in [puzzle.into(), puzzle.replace(',', ";") + ";;;;;\n", puzzle.replace(',', "\t")] {
        read_alike(&[("a.csv", text)], |home| {
            let plies = &home.json("solve ghosts a.csv")["plies"];
            assert_eq!(plies, 7);
            plies.to_string()
        });
    }
}
