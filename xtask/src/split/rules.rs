//! The rules that say which functions are gates. `xtask/parts.txt` explains their form.

use anyhow::{Context, Result};

pub struct Rules {
    pub parts: Vec<String>,
    pub rules: Vec<Rule>,
}

pub struct Rule {
    pub pattern: String,
    /// Absent for an exception, which is no gate whatever later rules say.
    pub part: Option<usize>,
}

impl Rules {
    pub fn parse(text: &str) -> Result<Self> {
        let (mut parts, mut rules) = (Vec::new(), Vec::new());
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(name) = line.strip_suffix(':').filter(|name| !name.contains(':')) {
                parts.push(name.into());
            } else if let Some(pattern) = line.strip_prefix('!') {
                rules.push(Rule { pattern: pattern.into(), part: None });
            } else {
                let part = parts.len().checked_sub(1).with_context(|| format!("`{line}` comes before any part"))?;
                rules.push(Rule { pattern: line.into(), part: Some(part) });
            }
        }
        Ok(Self { parts, rules })
    }

    /// The first rule that fits a function's name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.rules.iter().position(|rule| fits(&rule.pattern, name))
    }
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let name = name.trim_start_matches('<');
    let rest = name.strip_prefix("tickscope::").unwrap_or(name).strip_prefix(pieces.next().unwrap_or_default());
    rest.and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_rule_that_fits_decides() {
        let rules = Rules::parse("# why\n!zquest::*::default\nzquest:\nzquest::\ntools:\n*Timeline*::view").unwrap();
        let part = |name| rules.find(name).and_then(|rule| rules.rules[rule].part);
        assert_eq!(part("<tickscope::zquest::Engine>::step"), Some(0));
        assert_eq!(part("<tickscope::zquest::Freeze as core::default::Default>::default"), None);
        assert_eq!(part("tickscope::session::zquest::frame"), None);
        assert_eq!(part("<yew::Scope<tickscope::ui::Timeline>>::view"), Some(1));
        assert!(Rules::parse("zquest::").is_err());
    }
}
