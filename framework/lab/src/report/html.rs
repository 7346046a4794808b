//! The report as one page, with no script and nothing to fetch.

use html_escape::encode_text;

use super::plots::Plot;
use super::{Report, Table};

const STYLE: &str = "body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:60em;\
    margin:2em auto;padding:0 1em}h2{font-size:1.1em;margin-top:2em}div{overflow-x:auto}\
    table{border-collapse:collapse;font-variant-numeric:tabular-nums}th,td{padding:.2em 1.2em .2em 0;\
    text-align:left;border-bottom:1px solid #ddd}figure{margin:2em 0}svg{max-width:100%;height:auto}";

pub(super) fn page(report: &Report, plots: &[Plot]) -> String {
    let figure = |plot: &Plot| {
        format!("<figure>{}<figcaption>{}</figcaption></figure>\n", plot.svg, plot.caption)
    };
    let methods = report
        .results
        .iter()
        .map(|r| vec![r.profiler.clone(), format!("{} on {}", r.settings, r.extractor)]);
    let players = report
        .players
        .iter()
        .filter_map(|p| Some(vec![p.name.clone(), p.simulated.as_ref()?.to_string()]));
    let heading = vec!["name".into(), "every option".into()];
    let settings = Table {
        title: "Settings".into(),
        rows: std::iter::once(heading).chain(methods).chain(players).collect(),
    };
    let tables: Vec<String> = report.tables().iter().chain([&settings]).map(table).collect();
    let (first, rest) = tables.split_at(1);
    let body = first.concat() + &plots.iter().map(figure).collect::<String>() + &rest.concat();
    document(&report.title, &report.preamble(), &body)
}

/// A page around some HTML.
pub(crate) fn document(title: &str, preamble: &str, body: &str) -> String {
    let (title, preamble, version) =
        (encode_text(title), encode_text(preamble), env!("CARGO_PKG_VERSION"));
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title><style>{STYLE}</style>\n<h1>{title}</h1>\n<p>{preamble}</p>\n{body}\
         <p>Made by bluffkit {version}.</p></html>\n"
    )
}

pub(crate) fn table(table: &Table) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells: String =
            cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell))).collect();
        format!("<tr>{cells}</tr>\n")
    };
    let rows: String = table.rows.iter().enumerate().map(row).collect();
    format!("<h2>{}</h2>\n<div><table>\n{rows}</table></div>\n", encode_text(&table.title))
}
