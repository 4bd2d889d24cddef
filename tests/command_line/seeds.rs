//! A seed names the same puzzle in every release. Add to the fixture; never change what it holds.

#[test]
fn seeds_give_the_puzzles_that_they_always_have() {
    let cases: Vec<&str> = include_str!("../fixtures/seeds.txt").split("$ huarong ").skip(1).collect();
    assert!(cases.len() >= 9, "only {} cases were found", cases.len());
    for case in cases {
        let (arguments, expected) = case.split_once('\n').unwrap();
        assert_eq!(crate::run(arguments).out, expected, "{arguments}");
    }
}
