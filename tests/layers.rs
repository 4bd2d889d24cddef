//! Imports point down, no folder has a circle in it, and a shared folder names no family.
//! `docs/architecture.md` draws the layers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the ground up. A folder imports only from lower rows.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["search", "input", "camera"],
    &["cache"],
    &["solver"],
    &["play", "lab"],
    &["tiles", "blocks", "maze", "graph", "report"],
    &["jobs", "any"],
    &["api"],
    &["server"],
    &["cli"],
];
const FAMILIES: &[&str] = &["tiles", "blocks", "maze", "graph"];
/// The files that are not a family's own and may still name one.
const LISTS_OF_FAMILIES: &[&str] = &[
    "any",
    "jobs::options",
    "jobs::checkpoint",
    "jobs::paths",
    "jobs::route",
    "api::families",
    "api::command",
    "cli::command",
    "cli",
];

type Module = Vec<String>;
/// Each module's code.
type Sources = BTreeMap<Module, String>;

fn module(path: &str) -> Module {
    path.split("::").map(str::to_owned).collect()
}

/// A file without its comments and its tests.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n")
        .replace("pub(in crate::", "pub(")
        // An exported macro names public items, as its caller would.
        .replace("$crate::$any", "")
        .replace("$crate::Message", "")
        .replace("$crate::Error", "")
        .replace("$crate::__", "")
}

fn read_folder(folder: &Path, parent: &Module, sources: &mut Sources) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [parent.clone(), module(name)].concat();
        if path.is_dir() {
            read_folder(&path, &child, sources);
        } else if path.extension().unwrap() == "rs" && !["lib", "main"].contains(&name) {
            sources.insert(if name == "mod" { parent.clone() } else { child }, code_of(&path));
        }
    }
}

/// `a::{b, c::{d}}` as `a::b` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let Some(close) = tree.find('}') else {
        return vec![tree.split(" as ").next().unwrap().trim().to_owned()];
    };
    let open = tree[..close].rfind('{').unwrap();
    let start = tree[..open].rfind(['{', ',']).map_or(0, |before| before + 1);
    let items = tree[open + 1..close].split(',').map(str::trim).filter(|item| !item.is_empty());
    let flat: Vec<String> = items.map(|item| format!("{}{item}", tree[start..open].trim())).collect();
    if start == 0 {
        return flat.iter().flat_map(|path| expand(path)).collect();
    }
    expand(&format!("{}{}{}", &tree[..start], flat.join(","), &tree[close + 1..]))
}

/// Every path that the code mentions, and whether it only passes it on with `pub use`.
fn paths(code: &str) -> Vec<(String, bool)> {
    let mut found = Vec::new();
    for statement in code.split_inclusive(';') {
        let is_use = |line: &&str| line.split_whitespace().take(3).any(|word| word == "use");
        let (before, tree) = match statement.lines().find(is_use) {
            Some(line) => statement.split_at(statement.find(line).unwrap()),
            None => (statement, ""),
        };
        if let Some((visibility, tree)) = tree.split_once("use ") {
            let is_passed_on = visibility.contains("pub");
            found.extend(expand(tree.trim_end_matches(';')).into_iter().map(|path| (path, is_passed_on)));
        }
        let words = before.split(|letter: char| !(letter.is_alphanumeric() || "_:".contains(letter)));
        found.extend(words.filter(|word| word.contains("::")).map(|word| (word.to_owned(), false)));
    }
    found
}

/// The module that defines what a path in `from` names, if it is one of this crate's.
fn resolve(sources: &Sources, from: &Module, path: &str) -> Option<Module> {
    let mut current = from.clone();
    for (index, segment) in path.split("::").enumerate() {
        let child = [current.clone(), module(segment)].concat();
        match segment {
            "crate" => current.clear(),
            "super" => drop(current.pop()),
            "self" => {}
            _ if sources.contains_key(&child) => current = child,
            _ if index == 0 => return None,
            _ => {
                let code =
                    sources.get(&current).unwrap_or_else(|| panic!("{path} goes through the crate's root"));
                let is_source = |(source, _): &(String, bool)| source.ends_with(&format!("::{segment}"));
                let source =
                    paths(code).into_iter().filter(|(_, is_passed_on)| *is_passed_on).find(is_source);
                return source.and_then(|(source, _)| resolve(sources, &current, &source)).or(Some(current));
            }
        }
    }
    Some(current)
}

fn imports(sources: &Sources) -> BTreeSet<(Module, Module)> {
    let mut imports = BTreeSet::new();
    for (from, code) in sources {
        for (path, _) in paths(code).into_iter().filter(|(_, is_passed_on)| !is_passed_on) {
            imports.extend(resolve(sources, from, &path).map(|to| (from.clone(), to)));
        }
    }
    imports
}

fn upward_imports(sources: &Sources) -> Vec<String> {
    let height = |module: &Module| {
        let layer = LAYERS.iter().position(|layer| layer.contains(&module[0].as_str()));
        layer.unwrap_or_else(|| panic!("{} is in no layer", module[0]))
    };
    let is_upward = |(from, to): &(Module, Module)| from[0] != to[0] && height(to) >= height(from);
    let write = |(from, to): (Module, Module)| format!("{} imports {}", from.join("::"), to.join("::"));
    imports(sources).into_iter().filter(is_upward).map(write).collect()
}

/// The files and folders that lie on a circle with their siblings, or with their folder's `mod.rs`.
fn circles(sources: &Sources) -> BTreeSet<String> {
    let mut edges = BTreeSet::new();
    for (from, to) in imports(sources).into_iter().filter(|(from, to)| from != to) {
        let shared = from.iter().zip(&to).take_while(|(ours, theirs)| ours == theirs).count();
        let sibling = |module: &Module| match module.get(..=shared) {
            Some(sibling) => sibling.join("::"),
            None => module.join("::") + "::mod",
        };
        edges.insert((sibling(&from), sibling(&to)));
    }
    // What nothing imports, or what imports nothing, is on no circle.
    loop {
        let known = edges.clone();
        let is_inner = |(from, to): &(String, String)| {
            known.iter().any(|edge| edge.1 == *from) && known.iter().any(|edge| edge.0 == *to)
        };
        edges.retain(is_inner);
        if edges == known {
            return edges.into_iter().map(|(from, to)| format!("{from} -> {to}")).collect();
        }
    }
}

fn named_families(sources: &Sources) -> Vec<String> {
    let mut faults = Vec::new();
    for (module, code) in sources {
        let name = module.join("::");
        if module.iter().any(|part| FAMILIES.contains(&part.as_str()))
            || LISTS_OF_FAMILIES.contains(&name.as_str())
        {
            continue;
        }
        // A report is made of blocks too, so only a path or a key counts there.
        let forms = FAMILIES.iter().flat_map(|family| [format!("{family}::"), format!("\"{family}")]);
        let marks = forms.chain(["count_blank", "count-blank"].map(str::to_owned));
        // GraphML is a file format, whose ending any command may know.
        let code = code.replace("graphml", "");
        faults.extend(marks.filter(|mark| code.contains(mark)).map(|mark| format!("{name} has {mark}")));
    }
    faults
}

fn sources() -> Sources {
    let mut sources = Sources::new();
    read_folder(Path::new("src"), &Module::new(), &mut sources);
    sources
}

#[test]
fn imports_point_down() {
    assert_eq!(upward_imports(&sources()), [""; 0]);
}

#[test]
fn no_folder_has_a_circle() {
    assert_eq!(circles(&sources()), BTreeSet::new());
}

#[test]
fn a_shared_file_names_no_family() {
    assert_eq!(named_families(&sources()), [""; 0]);
}

#[test]
fn each_kind_of_fault_is_found() {
    let with = |name: &str, line: &str| {
        let mut sources = sources();
        sources.get_mut(&module(name)).unwrap().insert_str(0, line);
        sources
    };
    let upward = with("search::open_closed", "use crate::{base::text, lab::{Audit, Run}};");
    assert_eq!(
        upward_imports(&upward),
        ["search::open_closed imports lab::audit", "search::open_closed imports lab::run"]
    );
    let circle = with("maze::grid", "const SIZE: usize = size_of::<super::Puzzle>();");
    assert!(circles(&circle).contains("maze::grid -> maze::puzzle"));
    let named = with("cache::file", "const PREFIX: &str = \"tiles-\";");
    assert_eq!(named_families(&named), ["cache::file has \"tiles"]);
}
