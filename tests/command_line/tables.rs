use crate::command;

#[test]
fn tables_are_built_listed_and_removed_and_other_files_are_left() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes.v1.table"), "mine").unwrap();
    let run = |arguments: &str| {
        let output = command(&format!("tiles tables {arguments} --json"))
            .env("HUARONG_CACHE", folder.path())
            .output()
            .unwrap();
        assert!(output.status.success());
        (
            String::from_utf8(output.stdout).unwrap().lines().count(),
            String::from_utf8(output.stderr).unwrap().contains("MB of disk"),
        )
    };
    let (built, warned) = run("build --size 3x4");
    assert!(built > 0 && warned);
    assert_eq!(
        [run("build --size 4x3"), run("build --size 3x3"), run("list")],
        [(built, false), (1, true), (built + 1, false)]
    );
    assert_eq!([run("remove --size 3x4").0, run("remove").0, run("list").0], [built, 1, 0]);
    assert!(folder.path().join("notes.v1.table").exists());
}

#[test]
fn a_damaged_table_that_cannot_be_replaced_is_not_called_ready() {
    let folder = tempfile::tempdir().unwrap();
    let build =
        || command("tiles tables build --size 3x3").env("HUARONG_CACHE", folder.path()).output().unwrap();
    assert!(build().status.success());
    let mut files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let table = files.find(|path| path.extension().unwrap() == "table").unwrap();
    std::fs::write(&table, "cut short").unwrap();
    // A folder stands where the new table would be written.
    std::fs::create_dir(table.with_extension("partial")).unwrap();
    assert_eq!(build().status.code(), Some(4));
}
