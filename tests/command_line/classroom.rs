//! Setting homework, marking it, and the report that is handed in.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read};

use crate::{run, run_with};

/// What a command leaves in the file whose name follows it.
fn written(arguments: &str, name: &str, input: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let ended = run_with(&format!("{arguments} \"{}\"", path.display()), input);
    std::fs::read(path).unwrap_or_else(|_| panic!("{}", ended.err))
}

fn page(arguments: &str) -> String {
    String::from_utf8(written(arguments, "page.html", "")).unwrap()
}

#[test]
fn homework_is_distinct_and_equal_in_work() {
    let new = "tiles new --goal spiral --distance 8 --seed 1";
    let boards = run(&format!("{new} --count 40 --distinct --expanded 9-14 --heuristic misplaced")).out;
    assert_eq!(boards.lines().collect::<HashSet<_>>().len(), 40);
    for record in
        run_with("tiles solve --batch - --goal spiral --heuristic misplaced --json", boards).records()
    {
        assert!(record["length"] == 8 && (9..=14).contains(&record["stats"]["expanded"].as_u64().unwrap()));
    }
    assert_eq!(run(&format!("{new} --count 3 --distinct")).out, run(&format!("{new} --count 3")).out);
    assert!(run("tiles new --size 4x4 --distance 2 --count 9 --distinct").err.contains("only 4 different"));
    assert!(run(&format!("{new} --expanded 1-7")).err.contains("only 0 different"));
}

#[test]
fn a_class_is_marked_into_its_own_table() {
    let class = "第一次作业\n姓名,学号,初始状态,答案\n=张三,007,23184765,下,右\n李四,8,283164705,U D U U L D R\n王五,9,283164705,\n赵六,10,28316470,U\n";
    let table =
        String::from_utf8(written("tiles check --batch - --goal spiral --output", "marks.csv", class))
            .unwrap();
    let rows: Vec<&str> = table.lines().collect();
    assert_eq!(
        rows[0],
        "\u{feff}姓名,学号,初始状态,答案,status,length,cost,optimum,excess,remark,played,remaining"
    );
    assert_eq!(rows[1], "'=张三,007,23184765,\"下,右\",solved,2,2,2,0,,2,0");
    assert!(
        rows[2].ends_with("solved,7,7,5,2,,7,0")
            && rows[3].contains("unfinished")
            && rows[4].contains("invalid")
    );
    let answers = "{\"id\": 1, \"moves\": [\"Sibiu\", \"Fagaras\", \"Bucharest\"]}\n{oops";
    let records = run_with("graph check romania --batch - --json", answers).records();
    assert_eq!(
        (&records[0]["id"], &records[0]["excess"], &records[1]["status"]),
        (&"1".into(), &32.into(), &"invalid".into())
    );
}

#[test]
fn a_sheet_is_written_back_as_it_came_and_each_row_is_marked() {
    let class =
        "1、学号,2、姓名,Q3,备注\n1,\"张，三\",U U L D R,好，很好\n2,\"李四,U U L D R,\n3,王五,U U L D R,\n";
    let check = "tiles check 283164705 --goal spiral --batch - --columns moves=Q3 --output";
    let marks = String::from_utf8(written(check, "marks.csv", class)).unwrap();
    let rows: Vec<&str> = marks.lines().skip(1).collect();
    assert_eq!(rows[0], "1,张，三,U U L D R,好，很好,solved,5,5,5,0,,5,0");
    assert!(rows.len() == 3 && rows.iter().all(|row| row.ends_with("solved,5,5,5,0,,5,0")), "{marks}");
}

#[test]
fn a_report_holds_what_was_asked_for_and_the_comparison_first() {
    let report = page("tiles compare 283164705 --goal spiral --run astar:euclidean --run bfs --report");
    let headings = [
        "Student number",
        "Inversions",
        ">Comparison<",
        "flow chart",
        "euclidean: ",
        "first steps",
        "measured",
        "Conclusion",
    ];
    assert!(headings.map(|heading| report.find(heading).unwrap_or_else(|| panic!("{heading}"))).is_sorted());
    assert!(!report.to_lowercase().contains("manhattan"));
    assert_eq!(report.matches("<title>The search tree").count(), 2);
    let chinese = page("maze trace S../..G --lang zh --sections problem,comparison --report");
    assert!(!chinese.contains("astar") && !chinese.contains("never") && !chinese.contains("伪代码"));
}

/// The parts of the Word file that a command writes, by name. LibreOffice needs each to be deflated.
fn word_parts(arguments: &str, input: &str) -> HashMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(written(arguments, "report.docx", input))).unwrap();
    let count = archive.len();
    let part = |index| {
        let mut entry = archive.by_index(index).unwrap();
        assert_eq!(entry.compression(), zip::CompressionMethod::Deflated);
        let mut content = Vec::new();
        entry.read_to_end(&mut content).unwrap();
        (String::from_utf8(entry.name_raw().to_vec()).unwrap(), content)
    };
    (0..count).map(part).collect()
}

fn parse(xml: &[u8]) -> roxmltree::Document<'_> {
    roxmltree::Document::parse(str::from_utf8(xml).unwrap()).unwrap()
}

#[test]
fn a_word_file_is_well_formed_and_has_each_figure() {
    let parts = word_parts("graph trace --report", "S -> \"<a&>\" 1\n\"<a&>\" -- G 2");
    let (mut figures, mut placed) = (0, 0);
    for content in parts.values() {
        if content.get(40..44) == Some(b" EMF") {
            assert_eq!(content[48..52], (content.len() as u32).to_le_bytes());
            figures += 1;
        } else {
            placed += parse(content).descendants().filter(|node| node.has_tag_name("blip")).count();
        }
    }
    // The graph, its ends, the chart, the flow chart, the tree and the solution.
    assert_eq!((figures, placed), (6, 6));
}

#[test]
fn a_word_file_needs_no_compatibility_mode() {
    let parts = word_parts("graph trace --report", "S -> G 1");
    let text = |name: &str| str::from_utf8(&parts[name]).unwrap();
    assert!(text("word/settings.xml").contains(r#"office/word" w:val="15""#));
    assert!(text("[Content_Types].xml").contains("/word/settings.xml"));
    assert!(text("word/_rels/document.xml.rels").contains(r#"Target="settings.xml""#));
}

#[test]
fn control_characters_in_an_answer_are_spelled_out() {
    let check = "tiles check --batch - --goal spiral --output";
    let class = "id,start,moves\na\u{1}b,283164705,U U\u{b}L D R\n";
    let parts = word_parts(check, class);
    let document = parse(&parts["word/document.xml"]);
    let html = String::from_utf8(written(check, "marks.html", class)).unwrap();
    for spelled in [r"a\u{1}b", r"U U\u{b}L D R"] {
        assert!(document.descendants().any(|node| node.text() == Some(spelled)), "{spelled}");
        assert!(html.contains(spelled), "{spelled}");
    }
}

#[test]
fn a_wide_table_stays_between_the_margins_and_loses_no_column() {
    const TEXT_WIDTH: u32 = 11_906 - 2 * 1020;
    let headers = Vec::from_iter((0..70).map(|column| format!("question{column}")));
    let cells = ["x".repeat(200), "7,".repeat(68) + "7"].join(",");
    let class = format!("id,start,moves,{}\nAda,283164705,UULDR,{cells}\n", headers.join(","));
    let parts = word_parts("tiles check --batch - --goal spiral --output", &class);
    let document = parse(&parts["word/document.xml"]);
    let tables = Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("tbl")));
    for table in &tables {
        let columns = table.descendants().filter(|node| node.has_tag_name("gridCol"));
        let widths =
            columns.map(|column| column.attributes().next().unwrap().value().parse::<u32>().unwrap());
        assert!(widths.sum::<u32>() <= TEXT_WIDTH);
    }
    let count = |text: &str| {
        document.descendants().filter(|node| node.is_text() && node.text() == Some(text)).count()
    };
    assert!(headers.iter().all(|header| count(header) == 1));
    assert_eq!(count("Ada"), tables.len());
}

#[test]
fn sheets_have_a_drawing_for_each_puzzle_answer_or_move() {
    let drawings = |arguments| page(arguments).matches("<svg").count();
    assert_eq!(drawings("tiles new --count 5 --seed 1 --sheet"), 1 + 5);
    assert_eq!(drawings("maze new --difficulty easy --count 3 --seed 1 --sheet"), 3 + 3);
    assert_eq!(drawings("blocks solve 横刀立马 --sheet"), 1 + 81);
    assert_eq!(
        run("maze new --seed 4 --count 2").out.split("\n\n").nth(1).unwrap(),
        run("maze new --seed 5").out
    );
}
