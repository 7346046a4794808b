//! The C header is what the Rust side declares.

const PREFACE: &str = "\
/* bluffkit's plugin interface. docs/c-interface.md explains it.
 * It is made from src/abi by `BLUFFKIT_WRITE_HEADER=1 cargo test --test header`. */";

#[test]
#[expect(clippy::field_reassign_with_default, reason = "it has many settings")]
fn the_header_matches_the_rust_declarations() {
    let mut config = cbindgen::Config::default();
    config.language = cbindgen::Language::C;
    config.header = Some(PREFACE.into());
    config.pragma_once = true;
    config.usize_is_size_t = true;
    config.no_includes = true;
    config.sys_includes = vec!["stddef.h".into(), "stdint.h".into()];
    config.documentation_style = cbindgen::DocumentationStyle::C99;
    config.function.args = cbindgen::Layout::Horizontal;
    let tables = [
        "BkPlugin",
        "BkParts",
        "BkGame",
        "BkExtractor",
        "BkProfiler",
        "BkAgent",
        "BkTransport",
        "BkAgentMaker",
        "BkTraining",
    ];
    config.export.include = tables.map(String::from).into();
    config.trailer =
        Some("#ifdef __cplusplus\nextern \"C\"\n#endif\nBkPlugin bluffkit_plugin(void);".into());
    let mut made = Vec::new();
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/abi/mod.rs");
    builder.generate().unwrap().write(&mut made);

    if std::env::var_os("BLUFFKIT_WRITE_HEADER").is_some() {
        std::fs::write("include/bluffkit.h", &made).unwrap();
    }
    let kept = std::fs::read_to_string("include/bluffkit.h").unwrap();
    assert!(kept.lines().eq(String::from_utf8(made).unwrap().lines()), "the header is out of date");
}
