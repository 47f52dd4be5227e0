//! Match my game in the page, and the profiles that it keeps for every project.

#[cfg(target_arch = "wasm32")]
pub(crate) mod ui;

use tickscope_analysis::insight::calibration::Calibration;
use tickscope_model::scenario::Scenario;

/// A profile is stored under this and its name, as the text of its result.
pub const KEY_PREFIX: &str = "profile:";
pub const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    pub name: String,
    pub game: Calibration,
}

impl Profile {
    /// By name, from keys and their texts. One that this version cannot read is left alone.
    pub fn all(stored: Vec<(String, String)>) -> Vec<Self> {
        let read = |(key, text): (String, String)| {
            Some(Self { name: key.strip_prefix(KEY_PREFIX)?.into(), game: Calibration::read(&text).ok()? })
        };
        let mut profiles: Vec<_> = stored.into_iter().filter_map(read).collect();
        profiles.sort_by(|one, other| one.name.cmp(&other.name));
        profiles
    }

    pub fn key(&self) -> String {
        format!("{KEY_PREFIX}{}", self.name)
    }

    pub fn applied_to(&self, settings: &Scenario) -> Scenario {
        let mut settings = settings.clone();
        self.game.apply(&mut settings);
        settings
    }

    pub fn is_used_by(&self, settings: &Scenario) -> bool {
        self.applied_to(settings) == *settings
    }
}

/// "My game", or the first of "My game 2" and so on that is free.
pub fn unused_name(profiles: &[Profile]) -> String {
    let names = (1..).map(|number| if number == 1 { "My game".into() } else { format!("My game {number}") });
    names.into_iter().find(|name| profiles.iter().all(|profile| profile.name != *name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RESULT: &str = "TICKSCOPE|begin|1|\nTICKSCOPE|frame|25|\nTICKSCOPE|end|1|\n";

    #[test]
    fn stored_profiles_open_and_a_new_one_gets_a_free_name() {
        let stored =
            [("profile:Server", RESULT), ("profile:My game", RESULT), ("profile:Later", "?"), ("draft:1", RESULT)];
        let profiles = Profile::all(stored.map(|(key, text)| (key.into(), text.into())).into());
        assert_eq!(profiles.iter().map(Profile::key).collect::<Vec<_>>(), ["profile:My game", "profile:Server"]);
        assert_eq!(profiles[0].applied_to(&Scenario::from_files([("init.sqf", "")])).fps, 40.0);
        assert_eq!(unused_name(&profiles), "My game 2");
    }
}
