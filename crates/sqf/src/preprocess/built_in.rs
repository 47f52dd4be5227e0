//! The macros that the game defines. Its clock stands at the start of 2025, since a run must be repeatable.

use ecow::{EcoString, eco_format};

use super::Preprocessor;
use tickscope_base::source::Span;

impl Preprocessor<'_> {
    pub(super) fn built_in(&self, name: &str, at: Span) -> Option<EcoString> {
        let name = name.strip_prefix("__")?.strip_suffix("__")?;
        let file = self.sources.get(at.file);
        let file_name = || file.path.rsplit(['/', '\\']).next().unwrap_or_default();
        Some(match name {
            "LINE" => eco_format!("{}", file.line_of(at.start)),
            "FILE" => eco_format!("\"{}\"", file.path.replace("/", "\\")),
            "FILE_NAME" => eco_format!("\"{}\"", file_name()),
            "FILE_SHORT" => eco_format!("\"{}\"", file_name().rsplit_once('.').map_or(file_name(), |parts| parts.0)),
            "COUNTER" => eco_format!("{}", self.counter),
            _ => constant(name).map(EcoString::from).or_else(|| drawn(name, at))?,
        })
    }
}

fn constant(name: &str) -> Option<&'static str> {
    Some(match name {
        "COUNTER_RESET" => "",
        "ARMA" | "ARMA3" | "DAY" | "MONTH" => "1",
        "YEAR" => "2025",
        "GAME_VER" => "2.20.152984",
        "GAME_VER_MAJ" => "2",
        "GAME_VER_MIN" => "20",
        "GAME_BUILD" => "152984",
        "DATE_ARR" => "2025,1,1,0,0,0",
        "DATE_STR" => "\"2025/01/01, 00:00:00\"",
        "DATE_STR_ISO8601" => "\"2025-01-01T00:00:00Z\"",
        "TIME" | "TIME_UTC" => "00:00:00",
        "TIMESTAMP_UTC" => "1735689600",
        _ => return None,
    })
}

/// `RAND_INT8` to `RAND_UINT64`. The number depends on the place alone.
fn drawn(name: &str, at: Span) -> Option<EcoString> {
    let (sign, bits) = name.strip_prefix("RAND_")?.split_once("INT")?;
    let unused = 64 - bits.parse::<u32>().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64))?;
    let number = (u64::from(at.file.0) << 32 | u64::from(at.end)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    match sign {
        "U" => Some(eco_format!("{}", number >> unused)),
        "" => Some(eco_format!("{}", number as i64 >> unused)),
        _ => None,
    }
}
