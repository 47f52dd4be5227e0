//! Puts each script in its slot, as the quest editor would.

use std::rc::Rc;

use indexmap::IndexMap;
use yew::prelude::*;

use crate::web::fields::{Field, count_up_to, labelled, number_in, value_of};
use crate::web::widgets::{Icon, icon_button};
use tickscope_base::limits::{INIT_D, INSTANCES, ZSCRIPT_NUMBER};
use tickscope_model::scenario::{Scenario, Slot, SlotSetting};
use tickscope_zquest::slots::{ScriptSlots, describe};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Rc<Scenario>,
    pub files: Rc<IndexMap<String, String>>,
    pub set: Callback<Vec<SlotSetting>>,
}

#[function_component]
pub fn SlotPanel(Props { settings, files, set }: &Props) -> Html {
    let (is_open, last_good) = (use_state_eq(|| false), use_mut_ref(|| None::<Vec<ScriptSlots>>));
    let resets = use_state(|| 0);
    // Finding the scripts takes a compilation, so a closed panel does not look.
    use_memo(is_open.then(|| (files.clone(), settings.entry.clone())), |wanted| {
        let Some((files, _)) = wanted else { return };
        let scripts = describe(&Scenario { files: (**files).clone(), ..(**settings).clone() });
        let mut listed = last_good.borrow_mut();
        match (scripts, &mut *listed) {
            (Some(scripts), listed) => *listed = Some(scripts),
            // The list stands through a typing mistake, but for the scripts that have gone from the text.
            (None, Some(listed)) => listed.retain(|script| is_named(files, &script.script)),
            (None, None) => {}
        }
    });
    let (listed, all) = (last_good.borrow(), &settings.zquest.slots);
    let scripts = listed.as_deref().unwrap_or_default();
    let row = |index: usize, name: &str| Row {
        index,
        setting: all.get(index).cloned().unwrap_or_else(|| SlotSetting { script: name.into(), ..Default::default() }),
        settings: settings.clone(),
        set: set.clone(),
        resets: resets.clone(),
    };
    let mut rows = Vec::new();
    for script in scripts {
        let mut indexes: Vec<_> = (0..all.len()).filter(|&index| script.script == all[index].script).collect();
        if indexes.is_empty() {
            indexes.push(all.len());
        }
        let each = |(nth, &index)| row(index, &script.script).view(nth, Some(script));
        rows.extend(indexes.iter().enumerate().map(each));
    }
    let strays = (0..all.len()).filter(|&index| scripts.iter().all(|script| script.script != all[index].script));
    rows.extend(strays.filter(|_| listed.is_some()).map(|index| row(index, "").view(index, None)));
    let open = is_open.setter();
    let ontoggle = move |event: Event| {
        open.set(event.target_unchecked_into::<web_sys::Element>().has_attribute("open"));
    };
    html! {
        <details class="scheduler-settings" {ontoggle}>
            <summary>{ "Script slots" } if !all.is_empty() { <span class="badge">{ "changed" }</span> }</summary>
            if rows.is_empty() { <p class="empty">{ "Scripts are listed here once they compile." }</p> }
            <div class="slots">{ for rows }</div>
        </details>
    }
}

fn is_named(files: &IndexMap<String, String>, script: &str) -> bool {
    let name = script.rsplit("::").next();
    let words = files.values().flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    words.into_iter().any(|word| Some(word) == name)
}

#[derive(Clone)]
struct Row {
    /// Among the scenario's slot settings, or past them if the script has none yet.
    index: usize,
    setting: SlotSetting,
    settings: Rc<Scenario>,
    set: Callback<Vec<SlotSetting>>,
    resets: UseStateHandle<u32>,
}

impl Row {
    fn view(&self, nth: usize, script: Option<&ScriptSlots>) -> Html {
        let (name, row) = (self.setting.script.clone(), self.clone());
        let reset = Callback::from(move |_| {
            row.resets.set(*row.resets + 1);
            row.store(None);
        });
        html! {
            <div class="slot" key={format!("{name} {nth}")} role="group" aria-label={name.clone()}>
                <div class="slot-name">
                    <code>{ name }</code>
                    if self.index < self.settings.zquest.slots.len() {
                        { icon_button(Icon::Replay, "Back to the defaults", reset) }
                    }
                </div>
                <div class="slot-fields">
                    if let Some(script) = script {
                        { for self.fields(script) }
                    } else {
                        <p class="stray">{ "No script has this name now, so its settings do nothing." }</p>
                    }
                </div>
            </div>
        }
    }

    fn fields(&self, script: &ScriptSlots) -> Vec<Html> {
        let slot = self.setting.slot.unwrap_or(script.default);
        let mut fields = vec![labelled("Slot", self.slot(script, slot)), labelled("Count", self.count())];
        if has_position(slot) {
            fields.push(labelled("Position", self.position()));
        }
        for (index, name) in script.parameters.iter().take(INIT_D).enumerate() {
            let (label, value) = (AttrValue::from(name.to_string()), self.setting.init_d.get(index).unwrap_or(&0.0));
            let accept = number_in(ZSCRIPT_NUMBER, self.setter(set_argument).reform(move |value| (index, value)));
            let field = html! { <Field label={&label} value={value.to_string()} resets={*self.resets} {accept} /> };
            fields.push(labelled(format!("D{index} {label}"), field));
        }
        if slot == Slot::Npc {
            let is_exempt = self.setting.exempt;
            let onchange = self.setter(|setting, exempt| setting.exempt = exempt).reform(move |_| !is_exempt);
            fields.push(html! {
                <label class="tick">
                    <input type="checkbox" checked={is_exempt} {onchange} />{ "Exempt from a message freeze" }
                </label>
            });
        }
        fields
    }

    fn slot(&self, script: &ScriptSlots, current: Slot) -> Html {
        let (allowed, default, set) =
            (script.allowed, script.default, self.setter(|setting, slot| setting.slot = slot));
        let onchange = set.reform(move |event: Event| {
            let text = value_of(&event);
            allowed.iter().copied().find(|slot| title(*slot) == text && *slot != default)
        });
        let index = allowed.iter().position(|slot| *slot == current);
        html! {
            <select aria-label="Slot" disabled={allowed == [current]} ~selectedIndex={index} {onchange}>
                { for allowed.iter().map(|slot| html! { <option selected={*slot == current}>{ title(*slot) }</option> }) }
            </select>
        }
    }

    fn count(&self) -> Html {
        let set = self.setter(|setting, count| setting.count = Some(count).filter(|count| *count != 1));
        let accept = count_up_to(INSTANCES, set);
        html! { <Field label="Count" value={self.setting.count.unwrap_or(1).to_string()} resets={*self.resets} {accept} /> }
    }

    fn position(&self) -> Html {
        position_field(
            self.setting.position,
            *self.resets,
            self.setter(|setting, position| setting.position = position),
        )
    }

    fn setter<T: 'static>(&self, change: fn(&mut SlotSetting, T)) -> Callback<T> {
        let row = self.clone();
        Callback::from(move |value| {
            let mut setting = row.setting.clone();
            change(&mut setting, value);
            let is_default = setting == SlotSetting { script: setting.script.clone(), ..Default::default() };
            // Where a script has several settings, even a plain one stands for an instance.
            let namesakes = row.settings.zquest.slots.iter().filter(|each| each.script == setting.script).count();
            row.store((!is_default || namesakes > 1).then_some(setting));
        })
    }

    fn store(&self, setting: Option<SlotSetting>) {
        let all = &self.settings.zquest.slots;
        let (before, after) = (all.iter().take(self.index), all.iter().skip(self.index + 1));
        self.set.emit(before.chain(&setting).chain(after).cloned().collect());
    }
}

fn set_argument(setting: &mut SlotSetting, (index, value): (usize, f64)) {
    let arguments = &mut setting.init_d;
    arguments.resize(arguments.len().max(index + 1), 0.0);
    arguments[index] = value;
    while arguments.pop_if(|last| *last == 0.0).is_some() {}
}

pub fn position_field(position: Option<[i32; 2]>, resets: u32, set: Callback<Option<[i32; 2]>>) -> Html {
    let accept = Callback::from(move |text: String| parse_position(&text).map(|position| set.emit(position)));
    let value = position.map(|[x, y]| format!("{x}, {y}")).unwrap_or_default();
    html! { <Field label="Position" {value} placeholder="x, y" numeric=false on_commit=true {resets} {accept} /> }
}

fn parse_position(text: &str) -> Result<Option<[i32; 2]>, String> {
    let pixels = |part: &str| part.parse().ok().filter(|pixels: &i32| ZSCRIPT_NUMBER.contains(&f64::from(*pixels)));
    let parts: Vec<_> = text.split([',', ' ']).filter(|part| !part.is_empty()).map(pixels).collect();
    match parts[..] {
        [] => Ok(None),
        [Some(x), Some(y)] => Ok(Some([x, y])),
        _ => Err("Enter x and y in whole pixels, such as 64, 48".into()),
    }
}

fn has_position(slot: Slot) -> bool {
    use Slot::*;
    matches!(slot, Ffc | Combo | Pickup | ItemSprite | Npc | EWeapon | LWeapon)
}

fn title(slot: Slot) -> &'static str {
    match slot {
        Slot::GlobalInit => "Global Init",
        Slot::GlobalActive => "Global Active",
        Slot::OnSaveLoad => "onSaveLoad",
        Slot::OnLaunch => "onLaunch",
        Slot::OnContinue => "onContGame",
        Slot::OnExit => "onExit",
        Slot::HeroInit => "Hero Init",
        Slot::HeroActive => "Hero Active",
        Slot::DmapActive => "DMap Active",
        Slot::PassiveSubscreen => "Passive subscreen",
        Slot::Screen => "Screen",
        Slot::PreloadedScreen => "Preloaded screen",
        Slot::Ffc => "FFC",
        Slot::Combo => "Combo",
        Slot::PassiveItem => "Owned item",
        Slot::Pickup => "Pickup",
        Slot::ItemSprite => "Item sprite",
        Slot::Npc => "Enemy",
        Slot::EWeapon => "Enemy’s weapon",
        Slot::LWeapon => "Hero’s weapon",
        Slot::Generic => "Generic",
        Slot::FrozenGeneric => "Frozen generic",
        Slot::ItemAction => "Item on B",
        Slot::ActiveSubscreen => "Active subscreen",
        Slot::Map => "Map",
        Slot::Subscreen => "Subscreen",
        Slot::OnDeath => "onDeath",
        Slot::OnSave => "onSave",
        Slot::OnF6Menu => "onF6Menu",
        Slot::OnWin => "onWin",
    }
}
