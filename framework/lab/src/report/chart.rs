//! Lines with their intervals, drawn as SVG.

use std::error::Error;

use plotters::prelude::*;
use serde::Serialize;

/// Okabe and Ito's colours, which stay apart under colour blindness. They repeat with dashes,
/// and each line also has its own mark.
pub(super) const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const MARKS: [&[(i32, i32)]; 6] = [
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -6), (5, 4), (-5, 4)],
    &[(0, -6), (5, 0), (0, 6), (-5, 0)],
    &[(0, 6), (5, -4), (-5, -4)],
    &[(6, 0), (-4, 5), (-4, -5)],
    &[(-5, -5), (5, 5), (-5, 5), (5, -5)],
];
const GREY: RGBColor = RGBColor(150, 150, 150);
pub(super) const FONT: &str = "sans-serif";

#[derive(Serialize)]
pub(super) struct Point {
    x: f64,
    y: f64,
    interval: Option<[f64; 2]>,
}

impl Point {
    pub(super) fn percent(x: f64, share: f64, interval: Option<[f64; 2]>) -> Point {
        Point { x, y: 100.0 * share, interval: interval.map(|ends| ends.map(|end| 100.0 * end)) }
    }
}

pub(super) struct Chart<'a> {
    pub(super) title: String,
    pub(super) axes: [&'a str; 2],
    pub(super) series: Vec<(String, Vec<Point>)>,
    /// A straight line to compare with, and its name.
    pub(super) reference: Option<(&'a str, &'a dyn Fn(f64) -> f64)>,
}

impl Chart<'_> {
    pub(super) fn draw(&self) -> Result<String, Box<dyn Error>> {
        let mut svg = String::new();
        self.draw_into(&mut svg).map(|()| svg)
    }

    fn draw_into(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        const LINE: i32 = 20;
        const CHART: i32 = 420;
        let Chart { title, axes, series, reference } = self;
        let points = || series.iter().flat_map(|(_, points)| points);
        let right = (1.04 * points().map(|p| p.x).fold(1.0, f64::max)).ceil();
        let reference = reference.map(|(name, line)| (name, [0.0, right].map(|x| (x, line(x)))));
        let highest = points()
            .map(|p| p.interval.map_or(p.y, |[_, high]| high))
            .chain(reference.map(|(_, ends)| ends[1].1));
        let top = (highest.fold(5.0, f64::max) / 10.0).ceil() * 10.0;
        // Bare curves are for their shape, which the space beneath them would flatten.
        let is_bare = reference.is_none() && points().all(|p| p.interval.is_none());
        let lowest = if is_bare { points().map(|p| p.y).fold(top - 10.0, f64::min) } else { 0.0 };

        let height = CHART + LINE * (series.len() as i32 + 2);
        let canvas = SVGBackend::with_string(svg, (820, height as u32)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let (upper, legend) = canvas.split_vertically(CHART);
        let legend = legend.margin(0, 0, 66, 0);
        let mut builder = ChartBuilder::on(&upper);
        builder.caption(title, (FONT, 20)).margin(14).x_label_area_size(44).y_label_area_size(52);
        let mut chart =
            builder.build_cartesian_2d(0.0..right, (lowest / 10.0).floor() * 10.0..top)?;
        let whole =
            |value: &f64| if value.fract() == 0.0 { value.to_string() } else { String::new() };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(axes[0]).y_desc(axes[1]).label_style((FONT, 16)).axis_desc_style((FONT, 17));
        mesh.x_label_formatter(&whole)
            .y_label_formatter(&whole)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .draw()?;

        // Sparse series are set a little apart, so that their bars do not hide each other.
        let is_sparse = series.iter().all(|(_, points)| points.len() <= 12);
        let has_bars = is_sparse && points().any(|p| p.interval.is_some());
        let lines = series.iter().enumerate().map(|(index, (name, points))| {
            let place = (index as f64 + 0.5) / series.len() as f64 - 0.5;
            let shift = if has_bars { 0.035 * right * place } else { 0.0 };
            let path: Vec<_> = points.iter().map(|p| (p.x + shift, p.y)).collect();
            (
                name.as_str(),
                path,
                COLOURS[index % COLOURS.len()],
                index >= COLOURS.len(),
                &points[..],
            )
        });
        let lines =
            lines.chain(reference.map(|(name, ends)| (name, ends.to_vec(), GREY, true, &[][..])));
        for (row, (name, path, colour, is_dashed, points)) in (0..).zip(lines) {
            let (pen, y) = (colour.stroke_width(2), 14 + LINE * row);
            let ranges =
                || path.iter().zip(points).filter_map(|(&(x, _), p)| Some((x, p.interval?)));
            if is_sparse {
                let bar =
                    |(x, ends): (f64, [f64; 2])| PathElement::new(ends.map(|y| (x, y)), colour);
                chart.draw_series(ranges().map(bar))?;
            } else {
                let lower = ranges().map(|(x, [low, _])| (x, low));
                let outline: Vec<_> =
                    lower.chain(ranges().rev().map(|(x, [_, high])| (x, high))).collect();
                chart.draw_series([Polygon::new(outline, colour.mix(0.1))])?;
            }
            if is_dashed {
                chart.draw_series(DashedLineSeries::new(path.clone(), 6, 4, pen))?;
            } else {
                chart.draw_series(LineSeries::new(path.clone(), pen))?;
            }
            if !points.is_empty() {
                let outline = MARKS[row as usize % MARKS.len()];
                let marked = path.iter().step_by(points.len().div_ceil(12));
                chart.draw_series(
                    marked.map(|&at| EmptyElement::at(at) + Polygon::new(outline, colour)),
                )?;
                legend.draw(&(EmptyElement::at((12, y)) + Polygon::new(outline, colour)))?;
            }
            for [from, to] in if is_dashed { vec![[0, 9], [15, 24]] } else { vec![[0, 24]] } {
                legend.draw(&PathElement::new([(from, y), (to, y)], pen))?;
            }
            legend.draw(&Text::new(name, (32, y - 6), (FONT, 16)))?;
        }
        Ok(canvas.present()?)
    }
}
