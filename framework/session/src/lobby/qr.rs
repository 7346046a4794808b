//! An invitation as a QR code.

use serde_json::{Value, json};

use crate::Result;

/// The modules of a QR code, row by row, as `1` for dark and `0` for light.
pub(super) fn picture(text: &str) -> Result<Value> {
    let mut bits = qrcode::bits::Bits::new(qrcode::Version::Normal(1));
    let mut fits = |version| {
        bits = qrcode::bits::Bits::new(qrcode::Version::Normal(version));
        bits.push_byte_data(text.as_bytes())
            .and_then(|()| bits.push_terminator(qrcode::EcLevel::L))
            .is_ok()
    };
    let code =
        (1..=25).any(&mut fits).then(|| qrcode::QrCode::with_bits(bits, qrcode::EcLevel::L).ok());
    let code = code.flatten().ok_or("that is too long for a QR code")?;
    let dots = String::from_iter(code.to_colors().iter().map(|color| color.select('1', '0')));
    Ok(json!({"width": code.width(), "dots": dots}))
}
