//! The option `command`, as a program and its arguments.

use bluffkit_core::PartError;
use bluffkit_core::parts::Options;

/// The words of the command. There is at least one.
pub(crate) fn words(options: &Options) -> Result<Vec<String>, PartError> {
    let line = options.get::<String>("command").ok();
    let words = options.get::<Vec<String>>("command").ok();
    let words = words.or_else(|| split(&line?, cfg!(windows))).filter(|words| !words.is_empty());
    let advice =
        r#"give a program, like "python3 bot.py", or r"python bots\my.py" with backslashes"#;
    // In RON's plain strings, `\n` and `\t` in a path have become control codes by now.
    let is_program = |words: &Vec<String>| !words[0].contains(char::is_control);
    words.filter(is_program).ok_or_else(|| options.refuse("command", advice))
}

/// Splits a line as a POSIX shell does, but keeps the backslashes of a path: all but those before
/// a `"` on Windows, and elsewhere those before a character that no shell would need escaped.
fn split(line: &str, is_windows: bool) -> Option<Vec<String>> {
    let (mut doubled, mut quote, mut characters) = (String::new(), None, line.chars().peekable());
    while let Some(character) = characters.next() {
        doubled.push(character);
        match (character, quote) {
            ('\\', None | Some('"')) => {
                let is_escaped = |&next: &char| match is_windows {
                    true => next == '"',
                    false => !next.is_alphanumeric() && !"._-".contains(next),
                };
                doubled.push(characters.next_if(is_escaped).unwrap_or('\\'));
            }
            ('"' | '\'', None) => quote = Some(character),
            (_, Some(open)) if open == character => quote = None,
            _ => {}
        }
    }
    shlex::split(&doubled)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_path_keeps_its_backslashes_on_any_system() {
        for is_windows in [false, true] {
            let line = r#"C:\Python\python.exe ..\bots\_a.py "C:\My Bots\w.net" 'x\y' \"q"#;
            let words =
                [r"C:\Python\python.exe", r"..\bots\_a.py", r"C:\My Bots\w.net", r"x\y", "\"q"];
            assert_eq!(split(line, is_windows).unwrap(), words);
        }
    }

    #[test]
    fn each_system_keeps_its_own_meaning_where_they_differ() {
        let line = r"\\server\bot out\ x";
        assert_eq!(split(line, true).unwrap(), [r"\\server\bot", r"out\", "x"]);
        assert_eq!(split(line, false).unwrap(), [r"\server\bot", "out x"]);
    }
}
