//! A project's paths as the rows of a tree: folders first, then files, each in alphabetical order.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub path: String,
    pub depth: u32,
    pub is_folder: bool,
}

impl Node {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

/// Every folder and file, each folder just before what it holds.
pub fn nodes<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<Node> {
    // Low bytes before each folder's name and after it put folders first and keep each one's contents together.
    let key = |path: &str| {
        let (folders, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let marked = folders.split_terminator('/').map(|name| format!("\x01{}\0{name}\0", name.to_lowercase()));
        marked.collect::<String>() + &name.to_lowercase()
    };
    let mut sorted: Vec<_> = paths.map(|path| (key(path), path)).collect();
    sorted.sort_unstable();
    let (mut nodes, mut previous) = (Vec::new(), "");
    for (_, path) in sorted {
        let mut depth = 0;
        for (slash, _) in path.match_indices('/') {
            if !previous.starts_with(&path[..=slash]) {
                nodes.push(Node { path: path[..slash].into(), depth, is_folder: true });
            }
            depth += 1;
        }
        nodes.push(Node { path: path.into(), depth, is_folder: false });
        previous = path;
    }
    nodes
}

/// The indexes of the nodes that no closed folder hides.
pub fn visible(nodes: &[Node], is_open: impl Fn(&str) -> bool) -> Vec<usize> {
    let mut deepest = u32::MAX;
    let mut rows = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if node.depth <= deepest {
            deepest = if node.is_folder && !is_open(&node.path) { node.depth } else { u32::MAX };
            rows.push(index);
        }
    }
    rows
}

/// Whether `path` is `place`, or lies in the folder of that name.
pub fn is_within(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_come_first_and_hide_their_contents_when_closed() {
        let nodes = nodes(["init.sqf", "ai-old/x.sqf", "ai/B.sqf", "ai/sub/c.sqf", "ai/a.sqf", "A.hpp"].into_iter());
        let shown = |is_open: fn(&str) -> bool| {
            let rows = visible(&nodes, is_open).into_iter().map(|index| &nodes[index]);
            rows.map(|node| "-".repeat(node.depth as usize) + node.name()).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(shown(|_| true), "ai -sub --c.sqf -a.sqf -B.sqf ai-old -x.sqf A.hpp init.sqf");
        assert_eq!(shown(|path| path == "ai"), "ai -sub -a.sqf -B.sqf ai-old A.hpp init.sqf");
        assert_eq!(shown(|path| path == "ai/sub"), "ai ai-old A.hpp init.sqf");
    }

    #[test]
    fn a_folder_does_not_hold_its_namesakes() {
        assert_eq!(["ai", "ai/a.sqf", "ai-old/a.sqf"].map(|path| is_within(path, "ai")), [true, true, false]);
    }
}
