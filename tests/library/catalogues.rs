use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

fn catalogue() -> BTreeMap<String, BTreeMap<String, String>> {
    let mut all = BTreeMap::new();
    for file in fs::read_dir("locales").unwrap() {
        let entries: BTreeMap<String, _> =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        for (key, translations) in entries {
            assert!(all.insert(key.clone(), translations).is_none(), "{key} is defined twice");
        }
    }
    all
}

fn sources(folder: &Path) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        if path.is_dir() { sources(&path) } else { fs::read_to_string(path).unwrap_or_default() }
    };
    fs::read_dir(folder).unwrap().map(read).collect()
}

#[test]
fn both_languages_have_the_same_placeholders() {
    let placeholders = |text: &str| -> BTreeSet<String> {
        text.split('{').skip(1).map(|rest| rest.split(['}', '|']).next().unwrap().to_owned()).collect()
    };
    for (key, translations) in catalogue() {
        let (english, mut chinese) = (placeholders(&translations["en"]), placeholders(&translations["zh"]));
        // English may need a count only to choose a plural.
        chinese.extend(english.get("count").cloned());
        assert_eq!(english, chinese, "{key}");
    }
}

#[test]
fn every_key_in_the_source_is_in_a_catalogue() {
    let (catalogue, source) = (catalogue(), sources(Path::new("src")));
    let areas: BTreeSet<_> = catalogue.keys().map(|key| key.split('.').next().unwrap()).collect();
    let is_key = |text: &&str| {
        let is_plain = text
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b".-".contains(&byte));
        is_plain && text.split_once('.').is_some_and(|(area, name)| areas.contains(area) && name.len() > 3)
    };
    let used: Vec<&str> = source.split('"').filter(is_key).collect();
    assert!(used.len() > 50);
    for key in used {
        assert!(catalogue.contains_key(key), "{key}");
    }
}
