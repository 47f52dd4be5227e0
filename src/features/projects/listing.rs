//! The words that tell one draft from another in a list.

use super::examples::Example;
use super::project::Project;

const PREVIEW_CHARACTERS: usize = 70;

pub fn title(project: &Project, examples: &[Example]) -> String {
    match project.origin(examples).filter(|_| !project.is_edited(examples)) {
        Some(example) => example.card.title.clone(),
        None if project.name.is_empty() => project.active.clone(),
        None => project.name.clone(),
    }
}

/// From the file that was last in the editor, and past its opening comments: missions share their first file and their
/// author's banner.
pub fn preview(project: &Project, examples: &[Example]) -> String {
    if !project.is_edited(examples) {
        return "With your settings and actions".into();
    }
    let text = project.files.get(&project.active).map_or("", |text| text.trim_start());
    let code = Some(past_comments(text)).filter(|code| !code.is_empty()).unwrap_or(text);
    let opening: String = code.chars().take(PREVIEW_CHARACTERS).collect();
    match project.files.len() {
        1 => opening,
        count => format!("{count} files · {}: {opening}", project.active),
    }
}

fn past_comments(mut text: &str) -> &str {
    while let Some((_, end)) = [("//", "\n"), ("/*", "*/")].into_iter().find(|(start, _)| text.starts_with(start)) {
        text = text.split_once(end).map_or("", |(_, rest)| rest.trim_start());
    }
    text
}
