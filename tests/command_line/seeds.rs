//! A seed names the same puzzle in every release. Add to the fixture; never change what it holds.

#[test]
fn seeds_give_the_puzzles_that_they_always_have() {
    for case in include_str!("../fixtures/seeds.txt").split("$ huarong ").skip(1) {
        let (arguments, expected) = case.split_once('\n').unwrap();
        assert_eq!(crate::run(arguments).out, expected, "{arguments}");
    }
}
