//! Options: read from a script, checked and clamped, and written back as a hash map.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::Refusal;
use super::publish::new_map;
use crate::world::shortened;
use tickscope_base::clock::{self, Nanos};
use tickscope_base::diagnostic::{Severity, nearest};
use tickscope_base::random::Random;
use tickscope_model::scenario::{HordeOption, HordeOptions, OptionChanges, parse_pool};
use tickscope_sqf::data::Key;
use tickscope_sqf::{Fault, Runtime, Type, Value};

const POOL: &str = "pool";

/// Options that are within their ranges, with their pool parsed.
pub struct Config {
    pub options: HordeOptions,
    pub pool: Vec<(EcoString, f32)>,
}

impl Config {
    pub fn new(mut options: HordeOptions, changes: &OptionChanges) -> Result<Rc<Self>, Refusal> {
        if let Some(pool) = &changes.pool {
            options.pool.clone_from(pool);
        }
        for &(option, number) in changes.numbers.iter().filter(|(_, number)| !number.is_nan()) {
            let spec = option.spec();
            let number = if spec.unit.is_empty() { libm::round(number) } else { number };
            options.numbers[option as usize] = number.clamp(spec.least, spec.most) + 0.0;
        }
        let pool = parse_pool(&options.pool).map_err(bad_pool)?;
        Ok(Rc::new(Self { options, pool }))
    }

    /// `base` with a script's options laid over it.
    pub fn from_script(rt: &mut Runtime, base: HordeOptions, given: Value) -> Result<Rc<Self>, Refusal> {
        match read(rt, given) {
            (_, Some(refusal)) => Err(refusal),
            (changes, None) => Self::new(base, &changes),
        }
    }

    pub fn count(&self, option: HordeOption) -> u32 {
        self.options[option] as u32
    }

    pub fn time(&self, option: HordeOption) -> Nanos {
        clock::delay(self.options[option] as f32)
    }

    pub fn draw_class(&self, random: &mut Random) -> EcoString {
        let total: f64 = self.pool.iter().map(|(_, weight)| f64::from(*weight)).sum();
        let mut left = total * f64::from(random.unit());
        let drawn = self.pool.iter().find(|(_, weight)| {
            left -= f64::from(*weight);
            left < 0.0
        });
        drawn.or(self.pool.first()).map(|(class, _)| class.clone()).unwrap_or_default()
    }

    pub fn to_map(&self, rt: &mut Runtime) -> Value {
        let mut entries = vec![(POOL, rt.heap.store_string(self.options.pool.as_str().into()))];
        entries.extend(HordeOption::ALL.map(|option| (option.spec().name, self.options[option].into())));
        new_map(rt, &entries)
    }

    pub fn bytes(&self) -> usize {
        2 * self.options.pool.len() + 24 * self.pool.len()
    }
}

/// Class, weight, class, weight, as `selectRandomWeighted` takes them.
pub fn flat_pool(rt: &mut Runtime, pool: &[(EcoString, f32)]) -> Value {
    let items = pool.iter().flat_map(|(class, weight)| [rt.heap.store_string(class.clone()), (*weight).into()]);
    let items: Vec<_> = items.collect();
    rt.heap.new_array(&items)
}

/// The good options of a hash map or an array of pairs, and what is wrong with the first bad one.
pub fn read(rt: &mut Runtime, given: Value) -> (OptionChanges, Option<Refusal>) {
    let (mut changes, mut refusal) = (OptionChanges::default(), None);
    let Some(pairs) = pairs(rt, given) else {
        return (changes, Some("The options must be a hash map, or an array of [name, value] pairs".into()));
    };
    for (name, value) in pairs {
        if let Err(reason) = read_one(rt, &name, value, &mut changes) {
            refusal.get_or_insert(reason);
        }
    }
    (changes, refusal)
}

fn pairs(rt: &mut Runtime, given: Value) -> Option<Vec<(EcoString, Value)>> {
    let mut pairs = Vec::new();
    if let Ok(map) = given.map() {
        for (key, value) in &rt.heap[map] {
            let Key::String(name) = key else { return None };
            pairs.push((name.clone(), *value));
        }
    } else if !given.is_nil() {
        for pair in rt.heap.as_items(given)? {
            let &[name, value] = rt.heap.as_items(*pair)? else { return None };
            pairs.push((rt.heap.as_text(name)?.clone(), value));
        }
    }
    // A limit that this passes stops the script at its next command.
    rt.heap.pay(64 * pairs.len()).ok()?;
    Some(pairs)
}

fn read_one(rt: &mut Runtime, name: &str, value: Value, changes: &mut OptionChanges) -> Result<(), Refusal> {
    let name = shortened(name);
    if name.eq_ignore_ascii_case(POOL) {
        let text = rt.heap.as_text(value).ok_or("The option \"pool\" must be a string such as \"A=3, B=1\"")?.clone();
        rt.heap.pay(text.len()).map_err(|_| "The pool is too long")?;
        parse_pool(&text).map_err(bad_pool)?;
        changes.pool = Some(text.into());
    } else if let Some(option) = HordeOption::ALL.into_iter().find(|it| it.spec().name.eq_ignore_ascii_case(&name)) {
        let number = value.as_number().filter(|number| !number.is_nan());
        let number = number.ok_or_else(|| eco_format!("The option \"{name}\" must be a number"))?;
        // By its digits, so that 0.1 stays 0.1 in the form.
        changes.numbers.push((option, number.to_string().parse().unwrap_or(number.into())));
    } else if !value.is(Type::Nil) {
        let mut warning = Fault::new(eco_format!("\"{name}\" is not an option of a horde, and is ignored"));
        if let Some(similar) = nearest(&name, HordeOption::ALL.map(|it| it.spec().name).into_iter().chain([POOL])) {
            warning = warning.with_hint(eco_format!("Did you mean \"{similar}\"?"));
        }
        rt.report(Severity::Warning, warning);
    }
    Ok(())
}

fn bad_pool(reason: String) -> Refusal {
    eco_format!("The pool is not valid. {reason}")
}
