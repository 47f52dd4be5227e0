//! Reads the entities of Eden's `mission.sqm`, and compiles their code.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::{EditorFile, Entity, Kind, Slot};
use crate::config::{Class, MissionFiles, Snippet};
use crate::triggers::{Activation, Statement, Trigger};
use crate::world::{Extent, MapMarker, Seat, Side, Waypoint, shortened};
use tickscope_base::clock::delay;
use tickscope_model::scenario::MAP_SIZE;
use tickscope_model::trace::ScriptInfo;
use tickscope_sqf::{Parcel, Runtime, Value};

/// Eden writes 51 and up. The 2D editor's files have other classes.
const FIRST_EDEN_VERSION: f64 = 51.0;
/// The logic that the game adds to every mission, and that older scripts wait for. Here it is added if one names it.
const MAIN_SCOPE: &str = "bis_functions_mainscope";

impl EditorFile {
    /// `description.ext` overrules the editor's settings for respawning and for empty slots. The scripts must have
    /// been compiled.
    pub fn read(runtime: &mut Runtime, files: &MissionFiles) -> Self {
        let mut file = files.editor.as_ref().map(|root| Self::of_root(runtime, root)).unwrap_or_default();
        files.description.iter().for_each(|settings| file.take_settings(settings));
        if runtime.variable_named(Runtime::MISSION_NAMESPACE, MAIN_SCOPE).is_some() {
            let logic = Kind::Object { slot: None, damage: 0.0, is_logic: true };
            file.entities.push(Entity::new(
                logic,
                "Logic".into(),
                MAIN_SCOPE.into(),
                [MAP_SIZE / 2.0, MAP_SIZE / 2.0, 0.0],
            ));
        }
        file
    }

    fn take_settings(&mut self, settings: &Class) {
        self.has_slot_ai = number(settings, "disabledAI", f64::from(u8::from(!self.has_slot_ai))) == 0.0;
        self.respawn.take(settings);
    }

    fn of_root(runtime: &mut Runtime, root: &Class) -> Self {
        let mut reader = Reader { runtime, file: Self::default(), by_id: FxHashMap::default(), crews: Vec::new() };
        match root.class("Mission") {
            Some(mission) if number(root, "version", FIRST_EDEN_VERSION) < FIRST_EDEN_VERSION => {
                reader.flat_mission(mission);
            }
            Some(mission) => {
                reader.entities(mission, None);
                reader.file.links = reader.links(mission.class("Connections")).map(|(ends, _)| ends).collect();
            }
            None => {}
        }
        for links in std::mem::take(&mut reader.crews) {
            let seat = |link: &Class| match link.class("CustomData").map_or(0.0, |data| number(data, "role", 0.0)) as u8
            {
                1 => Seat::Driver,
                2 => Seat::Gunner,
                _ => Seat::Cargo,
            };
            let crew: Vec<_> = reader.links(Some(links)).map(|([unit, to], link)| (unit, to, seat(link))).collect();
            reader.file.crews.extend(crew);
        }
        reader.file.has_slot_ai = true;
        root.class("ScenarioData").into_iter().for_each(|settings| reader.file.take_settings(settings));
        reader.file.fields.sort_by_key(|(span, _)| *span);
        reader.file
    }
}

pub(super) struct Reader<'a, 'c> {
    runtime: &'a mut Runtime,
    pub file: EditorFile,
    /// Entities by the ids that links use.
    by_id: FxHashMap<i64, usize>,
    /// They may name a vehicle that comes later in the file.
    crews: Vec<&'c Class>,
}

/// The properties of a trigger that the two editors name differently.
pub(super) struct TriggerKeys {
    pub statements: [&'static str; 3],
    pub repeats: &'static str,
    pub is_interruptible: &'static str,
    pub is_rectangle: &'static str,
    pub size: [&'static str; 2],
    pub default_size: f64,
}

const EDEN_TRIGGER: TriggerKeys = TriggerKeys {
    statements: ["condition", "onActivation", "onDeactivation"],
    repeats: "repeatable",
    is_interruptible: "interuptable",
    is_rectangle: "isRectangle",
    size: ["sizeA", "sizeB"],
    default_size: 0.0,
};

impl<'c> Reader<'_, 'c> {
    /// The config's limit on nesting bounds the recursion.
    fn entities(&mut self, parent: &'c Class, group: Option<usize>) {
        for item in parent.class("Entities").into_iter().flat_map(|list| &list.classes) {
            let first = self.file.entities.len();
            match &*text(item, "dataType") {
                "Layer" => {
                    self.entities(item, None);
                    self.file.layers.push((text(item, "name"), first..self.file.entities.len()));
                }
                "Comment" => {}
                kind => self.entity(kind, item, group),
            }
        }
    }

    fn entity(&mut self, kind: &str, item: &'c Class, group: Option<usize>) {
        // Logics, markers and waypoints keep their settings at the top, and the others one level down.
        let (own, placing) = (item.class("Attributes").unwrap_or(item), item.class("PositionInfo").unwrap_or(item));
        if number(own, "presence", 1.0) == 0.0 {
            return;
        }
        let [east, _, north] = numbers(placing, "position");
        let class = if kind == "Group" { "group".into() } else { text(item, "type") };
        let position = [east, north, number(item, "atlOffset", 0.0).max(0.0)];
        let mut entity = Entity {
            direction: (numbers::<3>(placing, "angles")[1] + number(item, "angle", 0.0)).to_degrees(),
            group,
            ..Entity::new(Kind::Group(side(&text(item, "side"))), class, text(own, "name"), position)
        };
        let label = entity.label();
        entity.kind = match kind {
            "Group" => entity.kind,
            "Marker" => Kind::Marker(marker(item, &entity)),
            "Trigger" => self.trigger(own, &entity, &EDEN_TRIGGER),
            "Waypoint" => Kind::Waypoint(waypoint(item, &entity)),
            _ => Kind::Object {
                slot: (is_set(own, "isPlayable") || is_set(own, "isPlayer"))
                    .then(|| Slot::of(&entity.class, kind == "Logic", is_set(own, "isPlayer"))),
                damage: 1.0 - number(own, "health", 1.0) as f32,
                is_logic: kind == "Logic",
            },
        };
        entity.init = self.code(own.value("init"), eco_format!("the init field of {label}"));
        for attribute in item.class("CustomAttributes").into_iter().flat_map(|list| &list.classes) {
            let what = eco_format!("the attribute {} of {label}", text(attribute, "property"));
            let expression = self.code(attribute.value("expression"), what);
            let value = attribute.class("Value").map_or("nil".into(), literal);
            let value = self.runtime.compile_library(&value).ok();
            self.file.code.extend(value);
            entity.attributes.extend(expression.zip(value));
        }
        let index = self.file.entities.len();
        self.by_id.insert(number(item, "id", -1.0) as i64, index);
        self.file.entities.push(entity);
        if kind == "Group" {
            self.entities(item, Some(index));
            self.crews.extend(item.class("CrewLinks"));
        }
    }

    pub fn trigger(&mut self, own: &Class, entity: &Entity, keys: &TriggerKeys) -> Kind {
        let [x, y, _] = entity.position;
        let label = if entity.name.is_empty() { eco_format!("at {x:.0}, {y:.0}") } else { entity.name.clone() };
        let mut settings = Trigger::new(eco_format!("{} {label}", ScriptInfo::TRIGGER), Some(own.span));
        let activation_type = Some(text(own, "activationType")).filter(|it| !it.is_empty()).unwrap_or("PRESENT".into());
        settings.activation = Activation::new(&text(own, "activationBy"), &activation_type, is_set(own, keys.repeats));
        let fields = keys.statements.into_iter().zip(["condition", "activation", "deactivation"]);
        for (statement, (key, what)) in settings.statements.iter_mut().zip(fields) {
            if let Some(code) = self.code(own.value(key), eco_format!("the {what} of trigger {label}")) {
                *statement =
                    Statement { text: own.value(key).map(|it| it.text.clone()).unwrap_or_default(), code: Some(code) };
            }
        }
        settings.timeout = numbers(own, "timeout").map(|seconds| seconds as f32);
        settings.is_interruptible = is_set(own, keys.is_interruptible);
        settings.interval = delay(number(own, "triggerInterval", 0.5) as f32);
        settings.kind = text(own, "type");
        let size = keys.size.map(|key| number(own, key, keys.default_size));
        let height = Some(number(own, "sizeC", -1.0)).filter(|height| *height > 0.0);
        let extent = Extent { size, is_rectangle: is_set(own, keys.is_rectangle), height };
        Kind::Trigger { settings: Box::new(settings), extent, is_server_only: is_set(own, "isServerOnly") }
    }

    pub fn code(&mut self, field: Option<&Snippet>, what: EcoString) -> Option<Value> {
        let field = field.filter(|field| !field.text.trim().is_empty())?;
        self.file.fields.push((field.span, what));
        let compiled = self.runtime.compile(&field.text, &field.map);
        self.runtime.reported(compiled).inspect(|code| self.file.code.push(*code))
    }

    /// Those whose two ends both exist.
    fn links<'l>(&self, parent: Option<&'l Class>) -> impl Iterator<Item = ([usize; 2], &'l Class)> {
        let end = |link: &Class, key| self.by_id.get(&(number(link, key, -2.0) as i64)).copied();
        let links = parent.and_then(|parent| parent.class("Links")).into_iter().flat_map(|list| &list.classes);
        links.filter_map(move |link| Some(([end(link, "item0")?, end(link, "item1")?], link)))
    }
}

pub(super) fn marker(item: &Class, entity: &Entity) -> MapMarker {
    let ([east, north, _], size) = (entity.position, ["a", "b"].map(|key| number(item, key, 1.0)));
    // A marker's angle is in degrees, unlike any other entity's.
    let (name, direction) = (entity.name.clone(), number(item, "angle", 0.0));
    let mut marker = MapMarker { name, position: [east, north, 0.0], size, direction, ..MapMarker::default() };
    let keys =
        [("type", "type"), ("text", "text"), ("color", "colorName"), ("brush", "fillName"), ("shape", "markerType")];
    for (property, key) in keys {
        item.value(key).into_iter().for_each(|it| marker.properties.set(property, Parcel::text(it.text.clone())));
    }
    marker.properties.set("alpha", Parcel::plain(number(item, "alpha", 1.0).into()));
    marker
}

pub(super) fn waypoint(item: &Class, entity: &Entity) -> Waypoint {
    let mut waypoint = Waypoint::new(entity.position);
    waypoint.kind = if entity.class.is_empty() { waypoint.kind } else { entity.class.to_ascii_uppercase() };
    waypoint.radius = number(item, "completitionRadius", 0.0);
    for (statement, key) in waypoint.statements.iter_mut().zip(["expCond", "expActiv"]) {
        item.value(key).into_iter().for_each(|field| *statement = (field.text.clone(), Some(field.span)));
    }
    waypoint
}

/// An attribute's value as SQF. Eden writes each as a class `data`, with its type and, for an array, a class of items.
fn literal(holder: &Class) -> EcoString {
    let Some(data) = holder.class("data") else { return "nil".into() };
    let kind = data.value("singleType").or_else(|| data.class("type")?.value("type"));
    match kind.map_or("", |kind| &kind.text) {
        "SCALAR" => eco_format!("{}", number(data, "value", 0.0)),
        "BOOL" => eco_format!("{}", is_set(data, "value")),
        "STRING" => eco_format!("\"{}\"", data.value("value").map_or("", |it| &it.text).replace('"', "\"\"")),
        "ARRAY" => {
            let items = data.class("value").into_iter().flat_map(|list| &list.classes);
            eco_format!("[{}]", items.map(literal).collect::<Vec<_>>().join(","))
        }
        _ => "nil".into(),
    }
}

pub(super) fn side(name: &str) -> Side {
    match &*name.to_ascii_uppercase() {
        "WEST" => Side::West,
        "EAST" => Side::East,
        "INDEPENDENT" | "GUER" => Side::Independent,
        "LOGIC" => Side::Logic,
        _ => Side::Civilian,
    }
}

pub(super) fn text(class: &Class, key: &str) -> EcoString {
    class.value(key).map(|value| shortened(&value.text)).unwrap_or_default()
}

pub(super) fn number(class: &Class, key: &str, default: f64) -> f64 {
    class.value(key).and_then(Snippet::number).map_or(default, f64::from)
}

pub(super) fn numbers<const N: usize>(class: &Class, key: &str) -> [f64; N] {
    std::array::from_fn(|index| class.list(key).get(index).and_then(Snippet::number).map_or(0.0, f64::from))
}

fn is_set(class: &Class, key: &str) -> bool {
    number(class, key, 0.0) != 0.0
}
