//! The cost of each command and library function, and of each family of stand-ins.

use std::sync::LazyLock;

use super::Size::{self, Clearance, Counted, Grid, Hectares, Metres, Units};
use super::{Figure, Grade, INSTRUCTION, STAND_IN, assumed, published};
use crate::dictionary::{self, Form, Operator};

#[derive(Debug)]
pub struct Row {
    /// A `*` at either end of a name makes it a family, which takes in only stand-ins. The first that fits counts.
    names: &'static str,
    form: Option<Form>,
    pub call: Figure,
    /// What each unit of a call's size adds.
    pub rate: Option<(Size, Figure)>,
}

const fn row(names: &'static str, call: Figure) -> Row {
    Row { names, form: None, call, rate: None }
}

impl Row {
    const fn only(self, form: Form) -> Self {
        Self { form: Some(form), ..self }
    }

    const fn plus(self, size: Size, each: Figure) -> Self {
        Self { rate: Some((size, each)), ..self }
    }

    /// For a search whose one published figure is at 50 m. How much of that is for the area is assumed.
    const fn of_which(self, size: Size, each: f64) -> Self {
        const HECTARES_AT_50_M: f64 = std::f64::consts::PI / 4.0;
        let call = Figure { microseconds: self.call.microseconds - each * HECTARES_AT_50_M, grade: Grade::Published };
        Self { call, ..self }.plus(size, assumed(each))
    }

    fn families(&self) -> impl Iterator<Item = &'static str> {
        self.names.split(' ').filter(|name| name.starts_with('*') || name.ends_with('*'))
    }
}

fn is_of(family: &str, name: &str) -> bool {
    let (family, name) = (family.as_bytes(), name.as_bytes());
    let Some(rest) = (name.len() + 1).checked_sub(family.len()) else { return false };
    match family {
        [b'*', end @ ..] => name[rest..].eq_ignore_ascii_case(end),
        [start @ .., _] => name[..start.len()].eq_ignore_ascii_case(start),
        [] => false,
    }
}

const SENT: Size = Counted("kilobyte sent to one machine");
const SEND_RATE: Figure = assumed(20.0);
const ROOM: Size = Counted("search for room");
/// The published 78,000 µs of NONE, less those of CAN_COLLIDE.
const ROOM_RATE: Figure = published(78_000.0 - 2_700.0, 0);
const LIGHT: Figure = Figure { grade: Grade::Nominal, ..INSTRUCTION };
const UNIT: Figure = assumed(2_700.0);

/// The places in [`ROWS`] of those for a command that no other row has.
const PLAIN: u16 = 0;
const OTHER_STAND_IN: u16 = 1;

pub(super) const ROWS: &[Row] = &[
    row("", LIGHT),
    row("", STAND_IN),
    // The language.
    row("call", published(0.7, 1)).only(Form::Unary),
    row("call", published(1.3, 2)).only(Form::Binary),
    row("then", published(1.1, 3)),
    row("else", published(1.5 - 1.1, 1)),
    row("exitWith", assumed(0.77)),
    row("select", published(0.8, 2)),
    row("str", published(1.6, 1)),
    row("format", published(2.2, 3)),
    row("get", published(1.8, 3)),
    row("diag_log", published(16.0, 1)),
    // Starting scripts.
    row("execVM", published(275.0, 1)).only(Form::Unary),
    row("execVM", published(275.0, 2)).only(Form::Binary),
    row("exec execFSM", assumed(275.0)),
    row("spawn", assumed(5.0)),
    // Positions. That of `getPos` is the least of a published range, which goes up to 30 µs.
    row("getPosWorld", published(1.5, 1)),
    row("getPosATL getPosASL", published(1.6, 1)),
    row("getPosASLW", published(2.3, 1)),
    row("getPos position getPosVisual visiblePosition", published(3.0, 1)).only(Form::Unary),
    row("setPosATL setPosASL setPosWorld", published(6.0, 2)),
    row("setPos", published(6.3, 2)),
    row("setPosASLW", published(6.8, 2)),
    row("setVehiclePosition", published(39.0, 6)),
    // Searches.
    row("nearEntities", published(7.5, 2)).of_which(Hectares(1), 0.4),
    row("nearestObjects", published(14.5, 4)).of_which(Hectares(2), 15.0),
    row("nearObjects nearSupplies nearObjectsReady", assumed(2.0)).plus(Hectares(1), assumed(12.0)),
    row("nearestTerrainObjects", assumed(2.0)).plus(Hectares(2), assumed(25.0)),
    row("nearRoads", assumed(2.0)).plus(Hectares(0), assumed(2.0)),
    row("nearestLocations", assumed(30.0)).plus(Hectares(2), assumed(0.02)),
    row("nearestMines", assumed(5.0)).plus(Hectares(2), assumed(0.4)),
    row("nearTargets", assumed(10.0)).plus(Hectares(0), assumed(0.4)),
    row("targets", assumed(10.0)).plus(Hectares(1), assumed(0.4)),
    row("nearestObject", assumed(14.0)),
    row("nearestLocation nearestLocationWithDubbing targetsQuery findNearestEnemy", assumed(30.0)),
    row("nearestBuilding", assumed(200.0)),
    row("allMissionObjects", assumed(6_000.0)),
    row("allSimpleObjects allObjects allMines", assumed(300.0)),
    // Lines of sight.
    row("lineIntersects lineIntersectsWith lineIntersectsObjs", assumed(8.0)).plus(Metres(0), assumed(0.1)),
    row("lineIntersectsSurfaces", assumed(12.0)).plus(Metres(0), assumed(0.15)),
    row("checkVisibility", assumed(25.0)).plus(Metres(0), assumed(0.3)),
    row("terrainIntersect terrainIntersectASL terrainIntersectAtASL", assumed(3.0)).plus(Metres(0), assumed(0.01)),
    row("intersect roadAt isOnRoad getRoadInfo roadsConnectedTo", assumed(5.0)),
    // Finding a place or a path.
    row("isFlatEmpty", assumed(40.0)).plus(Hectares(0), assumed(25.0)),
    row("findEmptyPosition", assumed(100.0)).plus(Hectares(1), assumed(1_000.0)),
    row("selectBestPlaces", assumed(100.0)).plus(Grid(1, 3), assumed(100.0)),
    row("calculatePath", assumed(3_000.0)).plus(Metres(2), assumed(2.0)),
    // It tries random places, so its time grows with how hard one is to find, and not with the radius searched.
    row("BIS_fnc_findSafePos", assumed(500.0)).plus(Clearance(3), assumed(40_000.0)),
    row("BIS_fnc_findOverwatch", assumed(2_000.0)).plus(Hectares(1), assumed(100.0)),
    row("BIS_fnc_nearestRoad", assumed(20.0)).plus(Hectares(1), assumed(5.0)),
    row("BIS_fnc_taskPatrol BIS_fnc_taskDefend CBA_fnc_taskPatrol CBA_fnc_taskDefend", assumed(3_000.0)),
    // Making and deleting.
    row("createVehicle", published(2_700.0, 0)).plus(ROOM, ROOM_RATE),
    row("createVehicleLocal", assumed(2_700.0)).plus(ROOM, ROOM_RATE),
    row("createUnit createAgent createMine", UNIT),
    row("createSimpleObject", assumed(270.0)),
    row("createVehicleCrew", assumed(20.0)).plus(Counted("unit"), UNIT),
    row("BIS_fnc_spawnCrew", assumed(3.0 * UNIT.microseconds)),
    row("BIS_fnc_spawnVehicle", assumed(4.0 * UNIT.microseconds)),
    row("BIS_fnc_spawnGroup", assumed(300.0)).plus(Units(2), UNIT),
    row("BIS_fnc_objectsMapper", assumed(300.0)).plus(Units(2), UNIT),
    row("createGroup createTrigger createMarker createMarkerLocal deleteVehicle deleteVehicleCrew", assumed(20.0)),
    // Configs and files.
    row("configClasses configProperties", assumed(5.0)).plus(Counted("entry"), assumed(1.5)),
    row("BIS_fnc_returnChildren", assumed(5_000.0)),
    row("saveProfileNamespace saveMissionProfileNamespace", assumed(5_000.0)),
    row("loadConfig", published(120.0, 1)),
    row("compatibleItems compatibleMagazines BIS_fnc_compatibleItems CBA_fnc_compatible*", assumed(100.0)),
    // The network.
    row("remoteExec remoteExecCall", assumed(5.0)).plus(SENT, SEND_RATE),
    row("publicVariable publicVariableServer publicVariableClient", assumed(3.0)).plus(SENT, SEND_RATE),
    row("setVariable", LIGHT).plus(SENT, SEND_RATE),
    // Each of these sends the whole marker.
    row("setMarkerPos setMarkerDir setMarkerSize setMarkerText setMarkerColor setMarkerAlpha", assumed(10.0)),
    row("setMarkerType setMarkerShape setMarkerBrush", assumed(10.0)),
    // Families of commands.
    row("setUnitLoadout forceAddUniform addUniform addVest addBackpack addBackpackGlobal", assumed(500.0)),
    row("getUnitLoadout callExtension", assumed(100.0)),
    row("addItem* addWeapon* addMagazine* addBackpackCargo* addPrimary* addSecondary* addHandgun*", assumed(40.0)),
    row("addHeadgear addGoggles linkItem unlinkItem removeItem* removeWeapon* removeMagazine*", assumed(40.0)),
    row("removeAll* removeUniform removeVest removeBackpack* removeHeadgear *CargoGlobal", assumed(40.0)),
    row("ctrlCreate createDiary* ppEffectCreate setObjectTexture* setObjectMaterial*", assumed(100.0)),
    row("ctrlSetStructuredText titleText cutText titleRsc cutRsc playSound* playMusic say*", assumed(30.0)),
    row("lbAdd lnbAdd* tvAdd lbClear lnbClear tvClear lbSort* lnbSort* tvSort* drop draw*", assumed(5.0)),
    row("switchMove playMove* playAction* switchAction animate* attachTo detach action", assumed(20.0)),
    row("doMove commandMove doFollow doStop doTarget doFire doWatch moveTo orderGetIn", assumed(10.0)),
    row("selectionPosition boundingBox* buildingPos getAllHitPointsDamage modelToWorld*", assumed(3.0)),
    // Families of functions.
    row("BIS_fnc_arsenal BIS_fnc_loadInventory CBA_fnc_setLoadout", assumed(5_000.0)),
    row("BIS_fnc_addVirtual* BIS_fnc_removeVirtual* BIS_fnc_initVehicle BIS_fnc_saveInventory", assumed(500.0)),
    row("BIS_fnc_task* BIS_fnc_setTask* BIS_fnc_showNotification BIS_fnc_holdAction* CBA_fnc_task*", assumed(200.0)),
    row("BIS_fnc_*", assumed(25.0)),
    row("CBA_fnc_*", assumed(10.0)),
];

/// By operator, the row that names it and the first family that takes it in. Every runtime needs them all.
static PLACES: LazyLock<Vec<[Option<u16>; 2]>> = LazyLock::new(|| {
    let mut places = vec![[None; 2]; Operator::count()];
    let operators = |word: dictionary::Word| Form::ALL.into_iter().filter_map(move |form| word.form(form));
    let words: Vec<_> = dictionary::words().map(|word| (word.name(), word)).collect();
    for (place, row) in (0..).zip(ROWS) {
        let named = row.names.split(' ').filter_map(dictionary::find).flat_map(operators);
        let named = named.filter(|it| row.form.is_none_or(|form| form == it.form()));
        named.for_each(|it| places[it.index()][0] = Some(place));
        for family in row.families().filter(|family| !family.contains("_fnc_")) {
            let members = words.iter().filter(|(name, _)| is_of(family, name)).flat_map(|(_, word)| operators(*word));
            members.for_each(|it| _ = places[it.index()][1].get_or_insert(place));
        }
    }
    places
});

/// The rows that name functions. Every machine asks about each function that is modelled.
static FUNCTIONS: LazyLock<Vec<(&str, &Row)>> = LazyLock::new(|| {
    let names = ROWS.iter().flat_map(|row| row.names.split(' ').map(move |name| (name, row)));
    names.filter(|(name, _)| name.contains("_fnc_")).collect()
});

pub(super) fn place_of(operator: Operator, is_modelled: bool) -> u16 {
    let [own, family] = PLACES[operator.index()];
    own.unwrap_or(if is_modelled { PLAIN } else { family.unwrap_or(OTHER_STAND_IN) })
}

pub fn row_of_command(operator: Operator, is_modelled: bool) -> &'static Row {
    &ROWS[usize::from(place_of(operator, is_modelled))]
}

/// `None` for a modelled function that has no row of its own.
pub fn row_of_function(name: &str, is_modelled: bool) -> Option<&'static Row> {
    let find = |fits: fn(&str, &str) -> bool| FUNCTIONS.iter().find(|(own, _)| fits(own, name)).map(|(_, row)| *row);
    let of_family =
        || find(|own, name| own.ends_with('*') && is_of(own, name)).unwrap_or(&ROWS[usize::from(OTHER_STAND_IN)]);
    find(str::eq_ignore_ascii_case).or_else(|| (!is_modelled).then(of_family))
}

#[cfg(test)]
mod tests {
    use crate::dictionary;

    #[test]
    fn every_name_is_a_command_or_a_function_and_has_one_row() {
        let mut seen = rustc_hash::FxHashSet::default();
        for row in &super::ROWS[2..] {
            for name in row.names.split(' ') {
                let is_family = name.contains('*') && dictionary::words().any(|it| super::is_of(name, it.name()));
                assert!(is_family || dictionary::find(name).is_some() || name.contains("_fnc_"), "{name}");
                assert!(seen.insert((name, row.form.map(|form| form as u8))), "{name}");
            }
        }
    }
}
