//! The form for the scenario's `zquest` settings.

use yew::prelude::*;

use super::enemies::EnemyPanel;
use super::slots::SlotPanel;
use crate::web::fields::{choice, labelled};
use crate::web::settings_form::Props;
use tickscope_model::scenario::{QuestRule, Rules, Start};

const RULES: &[(Rules, &str)] = &[(Rules::Documented, "the manual"), (Rules::Source, "the engine’s code")];
const STARTS: &[(Start, &str)] =
    &[(Start::New, "a new game"), (Start::Saved, "a saved game"), (Start::Continue, "a continue")];

#[function_component]
pub fn ZquestSettingsForm(props: &Props) -> Html {
    let zquest = &props.settings.zquest;
    let quest_rule = |rule: QuestRule| {
        let is_on = zquest.quest_rules.contains(&rule);
        let toggled = QuestRule::ALL.into_iter().filter(|each| zquest.quest_rules.contains(each) != (*each == rule));
        let (toggled, set) = (toggled.collect::<Vec<_>>(), props.setter(|it, rules| it.zquest.quest_rules = rules));
        html! {
            <label class="tick">
                <input type="checkbox" checked={is_on} onchange={set.reform(move |_| toggled.clone())} />
                <span><code>{ rule.name() }</code>{ " " }<span class="effect">{ effect(rule) }</span></span>
            </label>
        }
    };
    let rules = choice("Rules follow", RULES, zquest.rules, props.setter(|it, rules| it.zquest.rules = rules));
    let start = choice("Start with", STARTS, zquest.start, props.setter(|it, start| it.zquest.start = start));
    let is_changed =
        zquest.rules != Rules::default() || zquest.start != Start::default() || !zquest.quest_rules.is_empty();
    html! {
        <div class="quest-settings">
            <details class="scheduler-settings">
                <summary>{ "Quest settings" } if is_changed { <span class="badge">{ "changed" }</span> }</summary>
                <div class="setting-grid">{ labelled("Rules follow", rules) }{ labelled("Start with", start) }</div>
                <div class="quest-rules" role="group" aria-label="Quest rules">{ for QuestRule::ALL.map(quest_rule) }</div>
            </details>
            <SlotPanel
                settings={props.settings.clone()} files={props.files.clone()}
                set={props.setter(|it, slots| it.zquest.slots = slots)}
            />
            <EnemyPanel enemies={zquest.enemies.clone()} set={props.setter(|it, enemies| it.zquest.enemies = enemies)} />
        </div>
    }
}

fn effect(rule: QuestRule) -> &'static str {
    match rule {
        QuestRule::OldItemdataScriptTiming => "Item scripts run before the Hero moves",
        QuestRule::MessageFreeze => "A message freezes the action",
        QuestRule::ScriptDrawsInWarps => "Scripts run and draw during a warp",
        QuestRule::ItemScriptsKeepRunning => "An item’s action script goes on after a wait",
        QuestRule::WeaponsExtraFrame => "A weapon’s script sees WDS_DEAD",
        QuestRule::WeaponsExtraSpawnFrame => "A new weapon’s script runs twice",
        QuestRule::FixScriptsDuringScrolling => "Scripts run in the pause before a scroll",
        QuestRule::ScriptDrawsInMessages => "Draws go on in a message freeze",
        QuestRule::NoFfcWaitdraw => "FFC scripts cannot Waitdraw",
        QuestRule::DmapDuringSubscreen => "The DMap script runs beside the subscreen’s",
        QuestRule::PassiveDuringSubscreen => "The passive script runs beside the subscreen’s",
        QuestRule::OnDeathAfterAnimation => "onDeath follows the death animation",
    }
}
