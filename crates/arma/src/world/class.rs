//! Classes without the game's config: a class's family is guessed from its name.

use ecow::EcoString;

use super::Seat;

#[derive(Clone)]
pub struct Class {
    pub name: EcoString,
    /// The nearest base class that we know.
    base: &'static str,
}

/// Each base class and its parent.
const PARENTS: &[(&str, &str)] = &[
    ("CAManBase", "Man"),
    ("Man", "Land"),
    ("Car", "LandVehicle"),
    ("Tank", "LandVehicle"),
    ("StaticWeapon", "LandVehicle"),
    ("LandVehicle", "Land"),
    ("Helicopter", "Air"),
    ("Plane", "Air"),
    ("Land", "AllVehicles"),
    ("Air", "AllVehicles"),
    ("Ship", "AllVehicles"),
    ("AllVehicles", "All"),
    ("House", "Building"),
    ("Building", "Static"),
    ("Road", "Static"),
    ("Static", "All"),
    ("ReammoBox_F", "ThingX"),
    ("ThingX", "Thing"),
    ("Thing", "All"),
    ("Logic", "All"),
    ("All", ""),
];

/// The first base with one of its words in a class's name wins. The common mods name a vehicle by its real model.
const TELLTALES: &[(&str, &str)] = &[
    ("House", "land_"),
    ("CAManBase", "soldier _man_ pilot _crew_ officer medic_ sniper survivor zombie"),
    // Those who carry a static weapon, and others whose names would pass for a vehicle's.
    ("CAManBase", "_support_gmg _support_mg _support_mort _support_amg _support_amort crewman rifleman"),
    ("Helicopter", "_heli_ _mi8 _mi17 _mi24 _ka52 _uh1 _uh60 _ah64 _ch47"),
    ("Plane", "_plane_ _vtol_ _uav_ _su25 _a10 _c130"),
    ("Ship", "_boat_ _sdv_ rubberboat"),
    ("Tank", "_mbt_ _apc_tracked _lt_ _t55 _t72 _t80 _t90 _bmp _bmd _m1a1 _m1a2 _m2a2 _m2a3 _m113"),
    ("Car", "_mrap_ _apc_ _truck_ _offroad_ _hatchback_ _suv_ _van_ _quadbike_ _lsv_ _ugv_ _kart_"),
    ("Car", "_btr _brdm _uaz _ural _kamaz _gaz66 _tigr _hmmwv _m1025 _m998"),
    ("StaticWeapon", "_hmg_ _gmg_ _mortar_ _static_ _radar_system_ _sam_system_"),
    ("ReammoBox_F", "box_ crate"),
    ("Logic", "logic module namespace headlessclient"),
];

impl Class {
    pub fn guess(name: EcoString) -> Self {
        let lower = name.to_ascii_lowercase();
        let itself = PARENTS.iter().find(|(base, _)| base.eq_ignore_ascii_case(&name));
        let told = || TELLTALES.iter().find(|(_, words)| words.split(' ').any(|word| lower.contains(word)));
        Self { base: itself.or_else(told).map_or("Thing", |row| row.0), name }
    }

    /// For something that is made as a unit: a person, unless it is a game logic.
    pub fn unit(name: EcoString) -> Self {
        let class = Self::guess(name);
        if class.base == "Logic" { class } else { Self { base: "CAManBase", ..class } }
    }

    pub fn logic(name: EcoString) -> Self {
        Self { base: "Logic", ..Self::guess(name) }
    }

    pub fn is_kind_of(&self, wanted: &str) -> bool {
        let parent = |base: &&str| PARENTS.iter().find(|row| row.0 == *base && !row.1.is_empty()).map(|row| row.1);
        self.name.eq_ignore_ascii_case(wanted)
            || std::iter::successors(Some(self.base), parent).any(|base| base.eq_ignore_ascii_case(wanted))
    }

    pub fn is_person(&self) -> bool {
        matches!(self.base, "CAManBase" | "Man")
    }

    pub fn is_logic(&self) -> bool {
        self.base == "Logic"
    }

    pub fn is_vehicle(&self) -> bool {
        ["LandVehicle", "Air", "Ship"].iter().any(|base| self.is_kind_of(base))
    }

    /// Those that a new crew fills. A class of no known family is taken for some mod's vehicle.
    pub fn crew_seats(&self) -> &'static [Seat] {
        let name = self.name.to_ascii_lowercase();
        let is_armed = || ["_hmg", "_gmg", "_armed", "_at_"].iter().any(|word| name.contains(word));
        match self.base {
            "StaticWeapon" => &[Seat::Gunner],
            _ if self.base == "Tank" || name.contains("_apc_") => &[Seat::Driver, Seat::Commander, Seat::Gunner],
            _ if self.base == "Helicopter" || is_armed() => &[Seat::Driver, Seat::Gunner],
            _ if self.is_vehicle() || self.base == "Thing" => &[Seat::Driver],
            _ => &[],
        }
    }

    /// Anything but a building or a road.
    pub fn is_entity(&self) -> bool {
        !matches!(self.base, "House" | "Building" | "Road" | "Static")
    }
}
