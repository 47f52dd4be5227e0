//! The HTML that puts a project in someone else's page.

use super::SharedState;
use crate::features::projects::examples::Example;
use crate::session::protocol::Speed;
use tickscope_model::scenario::Scenario;
use tickscope_model::trace::network::MachineId;
use tickscope_model::view_kind::ViewKind;

/// More text than this is easier to handle as a link.
const MOST_INLINE_BYTES: usize = 4000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// An element needs scripts, and CORS on the host of Tickscope. An iframe needs neither, so it is the default.
    pub as_element: bool,
    /// `light` or `dark`. Without one it follows the reader's system.
    pub theme: Option<&'static str>,
    pub is_readonly: bool,
    pub autoplays: bool,
    /// Present if the source does not give the speed on screen by itself.
    pub speed: Option<Speed>,
}

/// Where the element finds its project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    Example,
    Inline,
    /// A link's fragment.
    Link(&'a str),
    /// The address of a scenario.
    File(&'a str),
}

/// The most readable source that gives the very same run, leaving the playhead aside.
pub fn readable_source(shared: &SharedState, examples: &[Example]) -> Option<Source<'static>> {
    // Only a link can say which machines are shown.
    if shared.machine != MachineId::SERVER || shared.beside.is_some() {
        return None;
    }
    let scenario = &shared.scenario;
    let is_it = |example: &Example| example.name == shared.example && example.scenario == *scenario;
    if examples.iter().any(is_it) {
        return Some(Source::Example);
    }
    let is_small = scenario.files.values().map(String::len).sum::<usize>() <= MOST_INLINE_BYTES;
    let fits = is_small && scenario.files.values().all(|text| survives_inline(text));
    (fits && *scenario == Scenario { fps: scenario.fps, ..Scenario::from_files(scenario.files.clone()) })
        .then_some(Source::Inline)
}

/// Nothing can be escaped inside a `<script>`, and the element trims the blank lines and the indent at its start.
fn survives_inline(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    // Markdown ends a block of raw HTML at any of the four closing tags.
    let markup = ["</script", "</pre", "</style", "</textarea", "<!--", "\0", "\r"];
    !text.starts_with(char::is_whitespace) && !markup.iter().any(|markup| lower.contains(markup))
}

/// `site` is the address of the playground's folder, ending in a slash.
pub fn element(site: &str, shared: &SharedState, source: Source, options: Options) -> String {
    // A classic script loads without CORS, so it can say what is wrong where a module would leave a blank.
    let mut html = String::from("<script defer");
    attribute(&mut html, "src", &[site, "pkg/embed.js"].concat());
    html += "></script>\n<tick-scope";
    let scenario = &shared.scenario;
    if matches!(source, Source::Inline | Source::File(_)) && shared.view != ViewKind::of(scenario) {
        attribute(&mut html, "view", shared.view.key());
    }
    if source == Source::Inline && scenario.fps != scenario.engine.default_fps() {
        attribute(&mut html, "fps", &scenario.fps.to_string());
    }
    for (name, value) in values(options) {
        attribute(&mut html, name, &value);
    }
    for flag in flags(options) {
        html.extend([" ", flag]);
    }
    match source {
        Source::Example => attribute(&mut html, "example", &shared.example),
        Source::Link(fragment) => attribute(&mut html, "link", fragment),
        Source::File(address) => attribute(&mut html, "src", address),
        Source::Inline => {}
    }
    html += ">\n";
    if source == Source::Inline {
        // Markdown keeps the blank lines of a `<script>` only if that begins a block of its own.
        let has_gaps = scenario.files.values().any(|text| text.lines().any(|line| line.trim().is_empty()));
        html += if has_gaps { "\n" } else { "" };
        for (path, text) in &scenario.files {
            html += "<script type=\"text/plain\"";
            attribute(&mut html, "data-file", path);
            html.extend([">\n", text, if text.ends_with('\n') { "" } else { "\n" }, "</script>\n"]);
        }
    }
    // This shows for as long as the loader has not run.
    html + &pointer("This example runs in ", site) + "\n</tick-scope>"
}

pub fn iframe(site: &str, title: &str, fragment: &str, options: Options) -> String {
    let values = values(options).map(|(name, value)| format!("{name}={value}"));
    let query: Vec<String> = values.chain(flags(options).map(String::from)).collect();
    let mark = if query.is_empty() { "" } else { "?" };
    frame_of(title, &[site, "embed.html", mark, &query.join("&"), "#", fragment].concat())
}

/// The single file has no `embed.html` or `pkg/` beside it, so the iframe shows that page itself.
pub fn whole_page(page: &str, title: &str, fragment: &str) -> String {
    let frame = frame_of(title, &[page, "#", fragment].concat());
    // A page on the web may not show a file on a disk, and the browser leaves the frame blank without a word.
    let caption = "If the frame above is blank, its address must be that of a hosted copy of ";
    if page.starts_with("file:") { frame + "\n" + &pointer(caption, page) } else { frame }
}

fn pointer(words: &str, address: &str) -> String {
    let mut html = ["<p>", words, "<a"].concat();
    attribute(&mut html, "href", address);
    html + ">Tickscope</a>.</p>"
}

fn frame_of(title: &str, address: &str) -> String {
    let mut html = String::from("<iframe");
    attribute(&mut html, "title", &["Tickscope", if title.is_empty() { "" } else { ": " }, title].concat());
    html += " width=\"100%\" height=\"720\" frameborder=\"0\" loading=\"lazy\"";
    attribute(&mut html, "src", address);
    html + "></iframe>"
}

fn values(options: Options) -> impl Iterator<Item = (&'static str, String)> {
    let speed = options.speed.map(|speed| match speed {
        Speed::Times(times) => ("speed", times.to_string()),
        Speed::TurnByTurn => ("speed", "turn".into()),
    });
    speed.into_iter().chain(options.theme.map(|theme| ("theme", theme.into())))
}

fn flags(options: Options) -> impl Iterator<Item = &'static str> {
    options.is_readonly.then_some("readonly").into_iter().chain(options.autoplays.then_some("autoplay"))
}

fn attribute(html: &mut String, name: &str, value: &str) {
    html.extend([" ", name, "=\""]);
    for character in value.chars() {
        match character {
            '&' => *html += "&amp;",
            '"' => *html += "&quot;",
            '<' => *html += "&lt;",
            '>' => *html += "&gt;",
            '\n' => *html += "&#10;",
            _ => html.push(character),
        }
    }
    html.push('"');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::projects::examples;

    fn script(path: &str, text: &str) -> SharedState {
        SharedState::new(Scenario::from_files([(path, text)]))
    }

    #[test]
    fn only_what_attributes_can_say_is_written_inline() {
        let all = examples::all();
        assert_eq!(readable_source(&SharedState::of_example(&all[0]), &all), Some(Source::Example));
        let mut shared = script("init.sqf", "hint \"a < b\";");
        shared.scenario.fps = 20.0;
        assert_eq!(readable_source(&shared, &all), Some(Source::Inline));
        shared.scenario.seed = 2;
        assert_eq!(readable_source(&shared, &all), None);
        for text in ["hint \"</SCRIPT>\"", "// <!--", "\nx = 1", "  x = 1", &"x".repeat(MOST_INLINE_BYTES + 1)] {
            assert_eq!(readable_source(&script("init.sqf", text), &all), None, "{text}");
        }
    }

    #[test]
    fn an_inline_element_escapes_names_and_leaves_code_as_it_is() {
        let mut shared = script("a\"><b>&.sqf", "x = 1 < 2;\n\ny = \"&\";");
        (shared.scenario.fps, shared.view) = (12.5, ViewKind::Hordes);
        let options =
            Options { theme: Some("dark"), is_readonly: true, speed: Some(Speed::Times(0.25)), ..Options::default() };
        assert_eq!(
            element("/t/", &shared, Source::Inline, options),
            "<script defer src=\"/t/pkg/embed.js\"></script>\n\
             <tick-scope view=\"hordes\" fps=\"12.5\" speed=\"0.25\" theme=\"dark\" readonly>\n\n\
             <script type=\"text/plain\" data-file=\"a&quot;&gt;&lt;b&gt;&amp;.sqf\">\n\
             x = 1 < 2;\n\ny = \"&\";\n</script>\n\
             <p>This example runs in <a href=\"/t/\">Tickscope</a>.</p>\n</tick-scope>"
        );
    }

    #[test]
    fn an_iframe_carries_its_options_in_the_query() {
        let options = Options { theme: Some("light"), is_readonly: true, autoplays: true, ..Options::default() };
        assert_eq!(
            iframe("/t/", "\"Mine\"", "example=race", options),
            "<iframe title=\"Tickscope: &quot;Mine&quot;\" width=\"100%\" height=\"720\" frameborder=\"0\" \
             loading=\"lazy\" src=\"/t/embed.html?theme=light&amp;readonly&amp;autoplay#example=race\"></iframe>"
        );
    }
}
