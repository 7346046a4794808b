//! From a file's bytes to its text.

/// A file's text, with every line ended by `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decoded {
    /// The text.
    pub text: String,
    /// Why some of its letters may be wrong, as a clause.
    pub doubt: Option<String>,
}

/// Reads text as a browser would: Unicode, or else the older encoding that fits it best.
#[cfg(not(target_family = "wasm"))]
pub fn decode(bytes: &[u8]) -> Decoded {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and lines of plain ASCII tell it nothing.
    for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii()) {
        detector.feed(line, false);
    }
    detector.feed(b"\n", true);
    // PGN's standard names Latin-1, which a Western domain makes the favourite.
    let (text, encoding, is_damaged) =
        detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    let doubt = match encoding.name() {
        name if is_damaged => Some(format!("some of its bytes are not {name}, and are read as �")),
        name if name.starts_with("UTF") => None,
        name => Some(format!("this is not Unicode, so it is read as {name}")),
    };
    // Files that were joined have a byte-order mark where each began.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n");
    Decoded { text, doubt }
}

/// A page decodes its files itself, so a browser build is spared the tables of encodings.
#[cfg(target_family = "wasm")]
pub fn decode(bytes: &[u8]) -> Decoded {
    Decoded { text: String::from_utf8_lossy(bytes).into(), doubt: None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_ends_do_not_change_a_text() {
        let units = || "\u{feff}é\r\nb".encode_utf16();
        let little = Vec::from_iter(units().flat_map(u16::to_le_bytes));
        let big = Vec::from_iter(units().flat_map(u16::to_be_bytes));
        let texts = ["é\nb", "\u{feff}é\r\nb", "é\rb", "\u{feff}é\n\u{feff}b"].map(str::as_bytes);
        for bytes in texts.into_iter().chain([&*little, &*big]) {
            assert_eq!(decode(bytes), Decoded { text: "é\nb".into(), doubt: None });
        }
        assert_eq!(decode(b"plain").doubt, None);
    }

    #[test]
    fn a_lone_latin_1_word_is_not_taken_for_another_script() {
        let words = "René Müller Peña Åsa Søren João Þórður Ægir Élise Françoise Jürgen Gauß Zoë Ólafsson \
                     Björk Niccolò Çelik Hämäläinen Öztürk André Núñez Ângelo ÉRIC MÜLLER ÅÄÖ é ñ ½-½ «ça» ©1998 1º ±";
        for word in words.split(' ') {
            for line in [format!("[White \"{word}\"]\n"), format!("; {word}")] {
                let latin_1 = Vec::from_iter(line.chars().map(|letter| letter as u8));
                assert_eq!(decode(&latin_1).text, line);
            }
        }
    }

    #[test]
    fn older_encodings_and_damage_are_read_with_a_doubt() {
        let russian = "[White \"Александр Алехин\"] {Белые сдались после долгой защиты}";
        let read = decode(&encoding_rs::WINDOWS_1251.encode(russian).0);
        assert!(read.text == russian && read.doubt.unwrap().contains("windows-1251"));
        let damaged = decode(b"\xEF\xBB\xBFone \xff");
        assert!(damaged.text == "one �" && damaged.doubt.unwrap().contains("not UTF-8"));
    }
}
