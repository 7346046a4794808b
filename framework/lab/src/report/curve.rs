//! One exact curve, drawn as SVG.

use std::error::Error;

use plotters::prelude::*;

use super::chart::{COLOURS, FONT};

pub(crate) struct Curve<'a> {
    pub(crate) title: &'a str,
    pub(crate) axes: [String; 2],
    /// Whether both axes count in powers of ten. Points that are not above 0 are then left out.
    pub(crate) is_logarithmic: bool,
    /// Each with a label, which may be empty.
    pub(crate) points: Vec<([f64; 2], String)>,
}

impl Curve<'_> {
    pub(crate) fn draw(&self) -> Result<String, Box<dyn Error>> {
        let mut svg = String::new();
        self.draw_into(&mut svg).map(|()| svg)
    }

    fn draw_into(&self, svg: &mut String) -> Result<(), Box<dyn Error>> {
        let place = |value: f64| if self.is_logarithmic { libm::log10(value) } else { value };
        let placed = self.points.iter().map(|(point, label)| (point.map(place), label));
        let points =
            Vec::from_iter(placed.filter(|(point, _)| point.iter().all(|at| at.is_finite())));
        let [across, up] = [0, 1].map(|axis| {
            let values = || points.iter().map(|(point, _)| point[axis]);
            let [least, most] =
                [f64::min, f64::max].map(|pick| values().reduce(pick).unwrap_or(0.0));
            match self.is_logarithmic {
                true => least.floor()..most.floor() + 1.0,
                false => least.min(0.0)..most + 0.08 * (most - least.min(0.0)).max(1e-6),
            }
        });
        let labels = [&across, &up].map(|range| {
            if self.is_logarithmic { (range.end - range.start) as usize + 1 } else { 8 }
        });

        let canvas = SVGBackend::with_string(svg, (820, 420)).into_drawing_area();
        canvas.fill(&WHITE)?;
        let mut builder = ChartBuilder::on(&canvas);
        builder.caption(self.title, (FONT, 20)).margin(14).margin_right(40);
        let mut chart =
            builder.x_label_area_size(44).y_label_area_size(90).build_cartesian_2d(across, up)?;
        let label = |&at: &f64| match self.is_logarithmic {
            true if at.abs() < 7.0 => format!("{}", libm::exp10(at.round()) as f32),
            true => format!("1e{at:.0}"),
            false => format!("{}", at as f32),
        };
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(&self.axes[0])
            .y_desc(&self.axes[1])
            .label_style((FONT, 16))
            .axis_desc_style((FONT, 17));
        mesh.x_labels(labels[0])
            .y_labels(labels[1])
            .x_label_formatter(&label)
            .y_label_formatter(&label);
        mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.08)).draw()?;

        let path = points.iter().map(|&([x, y], _)| (x, y));
        chart.draw_series(LineSeries::new(path, COLOURS[0].stroke_width(2)))?;
        chart.draw_series(points.iter().map(|&([x, y], label)| {
            EmptyElement::at((x, y))
                + Circle::new((0, 0), 3, COLOURS[0].filled())
                + Text::new(label.clone(), (6, 4), (FONT, 15))
        }))?;
        Ok(canvas.present()?)
    }
}
