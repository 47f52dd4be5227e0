//! Reads the entities of Eden's `mission.sqm`, and compiles their code.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::{EditorFile, Entity, Kind, Slot};
use crate::config::{self, Class, Snippet};
use crate::description::Description;
use crate::triggers::{Activation, Statement, Trigger};
use crate::world::{Extent, MapMarker, Seat, Side, Waypoint, shortened};
use tickscope_base::clock::delay;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::FileId;
use tickscope_sqf::{Parcel, Runtime, Value};

/// Eden writes 51 and up. The 2D editor's files have other classes.
const FIRST_EDEN_VERSION: f64 = 51.0;

impl EditorFile {
    /// `description.ext` overrules the editor's settings for respawning and for empty slots.
    pub fn of_mission(runtime: &mut Runtime) -> Self {
        let find = |name| Description::mission_file(&runtime.sources, name);
        let (own, description) = (find("mission.sqm"), find("description.ext"));
        let mut file = own.map(|file| Self::read(runtime, file)).unwrap_or_default();
        if let Some(description) = description {
            file.take_settings(&config::read(&runtime.sources, description).0);
        }
        file
    }

    fn take_settings(&mut self, settings: &Class) {
        self.has_slot_ai = number(settings, "disabledAI", f64::from(u8::from(!self.has_slot_ai))) == 0.0;
        self.respawn.take(settings);
    }

    /// A fault in the file is a warning, and whatever could be read is used.
    fn read(runtime: &mut Runtime, file: FileId) -> Self {
        let (root, faults) = config::read(&runtime.sources, file);
        faults.into_iter().for_each(|it| runtime.diagnostics.add(Diagnostic { severity: Severity::Warning, ..it }));
        let mut reader = Reader { runtime, file: Self::default(), by_id: FxHashMap::default(), crews: Vec::new() };
        if let Some(version) = root.value("version").filter(|_| number(&root, "version", 0.0) < FIRST_EDEN_VERSION) {
            let warning =
                Diagnostic::warning(version.span, "This mission.sqm is the old 2D editor's, which is not read");
            reader.runtime.diagnostics.add(warning.with_hint("Open the mission in Eden and save it."));
        }
        if let Some(mission) = root.class("Mission") {
            reader.entities(mission, None);
            reader.file.links = reader.links(mission.class("Connections")).map(|(ends, _)| ends).collect();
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

struct Reader<'a, 'c> {
    runtime: &'a mut Runtime,
    file: EditorFile,
    /// Entities by the ids that links use.
    by_id: FxHashMap<i64, usize>,
    /// They may name a vehicle that comes later in the file.
    crews: Vec<&'c Class>,
}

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
        let mut entity = Entity {
            kind: Kind::Group(side(&text(item, "side"))),
            class: if kind == "Group" { "group".into() } else { text(item, "type") },
            name: text(own, "name"),
            position: [east, north, number(item, "atlOffset", 0.0).max(0.0)],
            direction: (numbers::<3>(placing, "angles")[1] + number(item, "angle", 0.0)).to_degrees(),
            group,
            init: None,
            attributes: Vec::new(),
        };
        let label = entity.label();
        entity.kind = match kind {
            "Group" => entity.kind,
            "Marker" => Kind::Marker(marker(item, &entity)),
            "Trigger" => self.trigger(own, &label),
            "Waypoint" => Kind::Waypoint(waypoint(item, &entity)),
            _ => Kind::Object {
                slot: slot(own, kind, &entity.class),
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

    fn trigger(&mut self, own: &Class, label: &str) -> Kind {
        let mut settings = Trigger::new(eco_format!("trigger {label}"), Some(own.span));
        let activation_type = Some(text(own, "activationType")).filter(|it| !it.is_empty()).unwrap_or("PRESENT".into());
        settings.activation = Activation::new(&text(own, "activationBy"), &activation_type, is_set(own, "repeatable"));
        let fields = [("condition", "condition"), ("onActivation", "activation"), ("onDeactivation", "deactivation")];
        for (statement, (key, what)) in settings.statements.iter_mut().zip(fields) {
            if let Some(code) = self.code(own.value(key), eco_format!("the {what} of trigger {label}")) {
                *statement =
                    Statement { text: own.value(key).map(|it| it.text.clone()).unwrap_or_default(), code: Some(code) };
            }
        }
        settings.timeout = numbers(own, "timeout").map(|seconds| seconds as f32);
        settings.is_interruptible = is_set(own, "interuptable");
        settings.interval = delay(number(own, "triggerInterval", 0.5) as f32);
        settings.kind = text(own, "type");
        let size = ["sizeA", "sizeB"].map(|key| number(own, key, 0.0));
        let height = Some(number(own, "sizeC", -1.0)).filter(|height| *height > 0.0);
        let extent = Extent { size, is_rectangle: is_set(own, "isRectangle"), height };
        Kind::Trigger { settings: Box::new(settings), extent, is_server_only: is_set(own, "isServerOnly") }
    }

    fn code(&mut self, field: Option<&Snippet>, what: EcoString) -> Option<Value> {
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

fn slot(own: &Class, kind: &str, class: &str) -> Option<Slot> {
    (is_set(own, "isPlayable") || is_set(own, "isPlayer")).then(|| match kind {
        _ if class.eq_ignore_ascii_case("HeadlessClient_F") => Slot::Headless,
        "Logic" => Slot::Virtual,
        _ if is_set(own, "isPlayer") => Slot::First,
        _ => Slot::Player,
    })
}

fn marker(item: &Class, entity: &Entity) -> MapMarker {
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

fn waypoint(item: &Class, entity: &Entity) -> Waypoint {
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

fn side(name: &str) -> Side {
    match name {
        "West" => Side::West,
        "East" => Side::East,
        "Independent" => Side::Independent,
        "Logic" => Side::Logic,
        _ => Side::Civilian,
    }
}

fn text(class: &Class, key: &str) -> EcoString {
    class.value(key).map(|value| shortened(&value.text)).unwrap_or_default()
}

fn number(class: &Class, key: &str, default: f64) -> f64 {
    class.value(key).and_then(Snippet::number).map_or(default, f64::from)
}

fn numbers<const N: usize>(class: &Class, key: &str) -> [f64; N] {
    std::array::from_fn(|index| class.list(key).get(index).and_then(Snippet::number).map_or(0.0, f64::from))
}

fn is_set(class: &Class, key: &str) -> bool {
    number(class, key, 0.0) != 0.0
}
