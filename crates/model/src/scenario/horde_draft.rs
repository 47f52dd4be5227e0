//! A horde's options as a person types them, and as a script would write them.

use serde::{Deserialize, Serialize};

use super::{HordeOption, HordeOptions, MAP_SIZE, OptionChanges, parse_pool};

/// What has been typed over a horde's options, good or bad.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OptionsDraft {
    pub pool: Option<String>,
    /// By [`HordeOption`].
    pub numbers: [Option<String>; HordeOption::ALL.len()],
}

impl OptionsDraft {
    pub fn pool_fault(&self) -> Option<String> {
        parse_pool(self.pool.as_ref()?).err()
    }

    /// Absent if nothing was typed.
    pub fn number(&self, option: HordeOption) -> Option<Result<f64, String>> {
        let spec = option.spec();
        let is_count = spec.unit.is_empty();
        Some(match self.numbers[option as usize].as_ref()?.trim().parse::<f64>() {
            Ok(number) if (spec.least..=spec.most).contains(&number) && (!is_count || number.fract() == 0.0) => {
                // A typed "-0" is in range, and should not keep its sign.
                Ok(number.abs())
            }
            _ => {
                let kind = if is_count { "whole number" } else { "number" };
                Err(format!("Enter a {kind} from {} to {}", spec.least, spec.most))
            }
        })
    }

    /// `base` with what was typed, unless any of that is at fault.
    pub fn over(&self, base: &HordeOptions) -> Option<HordeOptions> {
        let mut options = HordeOptions { pool: self.pool.as_ref().unwrap_or(&base.pool).clone(), ..*base };
        for option in HordeOption::ALL {
            if let Some(number) = self.number(option) {
                options.numbers[option as usize] = number.ok()?;
            }
        }
        self.pool_fault().is_none().then_some(options)
    }

    /// Lets go of what has taken effect, so that those fields follow the horde again.
    pub fn settle(&mut self, options: &HordeOptions) {
        self.pool.take_if(|pool| *pool == options.pool);
        for option in HordeOption::ALL {
            if matches!(self.number(option), Some(Ok(number)) if is_same(number, options[option])) {
                self.numbers[option as usize] = None;
            }
        }
    }
}

impl HordeOptions {
    pub fn changes_from(&self, base: &Self) -> OptionChanges {
        let changed = HordeOption::ALL.into_iter().filter(|&option| !is_same(self[option], base[option]));
        OptionChanges {
            pool: (self.pool != base.pool).then(|| self.pool.clone()),
            numbers: changed.map(|option| (option, self[option])).collect(),
        }
    }

    /// The call that creates a horde with these options.
    pub fn to_sqf(&self, [x, y]: [f32; 2]) -> String {
        let pool = self.pool.replace('"', "\"\"");
        let mut text = format!("[\"create\", [{x}, {y}, 0], [\n    [\"pool\", \"{pool}\"]");
        for option in HordeOption::ALL {
            text += &format!(",\n    [\"{}\", {}]", option.spec().name, self[option] as f32);
        }
        text + "\n]] call FF_horror_fnc_hordeControl;\n"
    }
}

/// SQF's numbers are single precision, so a script's 0.1 is not quite a typed one.
fn is_same(one: f64, other: f64) -> bool {
    one as f32 == other as f32
}

/// A place on the map, typed as `x, y`.
pub fn parse_map_position(text: &str) -> Result<[f64; 2], String> {
    let metres = |part: &str| part.parse().ok().filter(|metres| (0.0..=MAP_SIZE).contains(metres));
    let mut parts = text.split([',', ' ', '[', ']']).filter(|part| !part.is_empty()).map(metres);
    match [parts.next(), parts.next(), parts.next()] {
        [Some(Some(x)), Some(Some(y)), None] => Ok([x, y]),
        _ => Err(format!("Enter x, y, each from 0 to {MAP_SIZE}")),
    }
}
