use huarong::maze::Diagonals;
use huarong::{Game, Puzzle, blocks, maze, tiles};

fn assert_all_are<P: Puzzle>(puzzle: &P, wanted: &str, texts: &[&str]) {
    for text in texts {
        let game = Game::replay(puzzle, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(game.written_moves().join(" "), wanted, "{text}");
    }
}

#[test]
fn directions_may_be_joined_numbered_or_in_words() {
    let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
    let texts = [
        "U->U->L->D->R",
        "U-U-L-D-R",
        "1.U 2.U 3.L 4.D 5.R",
        "1.U2.U3.L4.D5.R",
        "(1) up\n(2) up\n(3) left\n(4) down\n(5) right.",
        "上移，上移，左移，下移，右移。",
        "向上 向上 向左 向下 向右",
        "上→上→左→下→右",
        "↑↑←↓→",
        "↑ -> ↑ -> ← -> ↓ -> →",
        "1、上 2、上 3、左 4、下 5、右",
        "第1步：上 第2步：上 第3步：左 第4步：下 第5步：右",
        "Step 1: U\nStep 2: U\nStep 3: L\nStep 4: D\nStep 5: R",
        "U2LDR",
        "UULDR (5 moves)",
        "5\nuuldr",
        "移动步骤：上上左下右\n共5步",
        "空格上移，空格上移，空格左移，空格下移，空格右移",
        "[None, 'Up', 'Up', 'Left', 'Down', 'Right']",
        "Start -> Up -> Up -> Left -> Down -> Right -> Goal",
    ];
    assert_all_are(&puzzle, "U U L D R", &texts);
    assert_all_are(
        &puzzle.clone().notation(tiles::Notation::Number),
        "6 8 2 1 8",
        &["6、8、2、1、8。", "1. 6 2. 8 3. 2 4. 1 5. 8", "6→8→2→1→8"],
    );
    assert!(Game::replay(&puzzle, "1.U 3.U").is_err());
    assert!(Game::replay(&puzzle, "UULDR (6 moves)").is_err());
    assert!(Game::replay(&puzzle, "Up Up Lefft").unwrap_err().to_string().contains("move 3, “Lefft”"));

    let field: maze::Puzzle = "S..\n...\n..G".parse().unwrap();
    assert_all_are(&field, "D R", &["下→右", "1. down 2. right", "DR"]);
    assert_all_are(&field.diagonals(Diagonals::Clear), "DR R", &["DR->R", "右下，向右"]);
}

#[test]
fn moves_that_solve_in_another_notation_are_told_so() {
    let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
    let refusal = |text| Game::replay(&puzzle, text).unwrap_err().to_string();
    assert!(refusal("D D R U L").contains("--notation tile"));
    assert!(refusal("6 8 2 1 8").contains("--notation number"));
    assert!(!refusal("D D R U").contains("--notation"));
}

#[test]
fn blocks_go_by_label_by_name_or_by_sign() {
    let classic: blocks::Puzzle = "横刀立马".parse().unwrap();
    let texts = [
        "G:D->H:D->E:D",
        "1. G:D 2. H:D 3. E:D",
        "G:D→H:D→E:D",
        "卒1向下，卒2下移，关羽:下。",
        "Soldier 1 down, soldier2:D, guan yu:↓",
        "兵1→下 兵2 下1格 关羽下",
    ];
    assert_all_are(&classic, "G:D H:D E:D", &texts);
    assert_all_are(&classic, "I:R J:L", &["I:→ J:←"]);
    let cars: blocks::Puzzle = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.".parse().unwrap();
    assert_all_are(&cars, "C:LLL O:DDD A:R P:U", &["C-3 O+3 A+1 P-1", "1.C-3,2.O+3,3.A+1,4.P-1"]);
    assert!(Game::replay(&classic, "Z:D").unwrap_err().to_string().contains("names no piece"));
    assert!(Game::replay(&classic, "G+1").is_err());
}
