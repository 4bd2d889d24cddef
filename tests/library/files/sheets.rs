//! A class's answers, and Excel workbooks.

use std::io::{Cursor, Write};

use huarong::play::Answers;
use huarong::{Error, ErrorCode, read_text};

/// The id and the moves of each row.
fn answers(text: &str, columns: Option<&str>) -> Result<Vec<String>, Error> {
    let answers = Answers::read(text, columns)?;
    let parts = answers.rows.iter().map(|row| answers.parts(row).map(Option::unwrap_or_default));
    Ok(parts.map(|[id, _, _, moves]| format!("{id}: {moves}")).collect())
}

#[test]
fn columns_are_found_by_their_headers() {
    for sheet in [
        "id,moves\n7,UL\n8,RD",
        ",moves,note,id\n0,UL,,7\n1,RD,late; sorry,8",
        "Homework 1;;\nid;name;answer\n7;Meyer, A.;UL\n\n8;Weber;RD",
        "序号\t提交时间\t1、学号\t2、你的答案\n1\t2026/3/1\t7\tUL\n2\t2026/3/2\t8\tRD",
        "id,name,moves\n7,\"Ann,UL\n8,Bo,RD",
    ] {
        assert_eq!(answers(sheet, None).unwrap(), ["7: UL", "8: RD"], "{sheet}");
    }
    assert_eq!(answers("who,Q1,Q2\n7,x,UL", Some("id=who,moves=Q2")).unwrap(), ["7: UL"]);
}

#[test]
fn a_sheet_in_doubt_is_refused() {
    let code = |sheet: &str| answers(sheet, None).unwrap_err().code();
    assert_eq!(code("id,answer,solution\n7,UL,RD"), ErrorCode::Ambiguous);
    assert_eq!(code("id,Q1\n7,UL"), ErrorCode::UnknownToken);
    assert_eq!(code("7,UL\nid,moves\n8,RD"), ErrorCode::UnknownToken);
    let new_keys: String = (0..5000).map(|row| format!("{{\"moves\": \"U\", \"key {row}\": 1}}\n")).collect();
    assert_eq!(code(&new_keys), ErrorCode::TooLarge);
}

fn faults(sheet: &str) -> Vec<Option<ErrorCode>> {
    Answers::read(sheet, None).unwrap().rows.iter().map(|row| row.fault.as_ref().map(Error::code)).collect()
}

#[test]
fn a_cell_under_an_empty_header_is_not_joined_to_the_answer() {
    let sheet = "id,moves,\n7,UL,late\n8,RD,R";
    assert_eq!(answers(sheet, None).unwrap(), ["7: UL", "8: RD"]);
    assert_eq!(faults(sheet), [None, Some(ErrorCode::Ambiguous)]);
}

#[test]
fn rows_between_stray_quotation_marks_are_reported() {
    let sheet = "id,moves,note\n1,U,\"late\n2,L,ok\n3,R,screen 5\"\n4,D,ok";
    assert_eq!(answers(sheet, None).unwrap(), ["1: U", "2: L", "3: R", "4: D"]);
    let doubt = Some(ErrorCode::Ambiguous);
    assert_eq!(faults(sheet), [doubt, doubt, doubt, None]);
    assert_eq!(faults("id,moves\n1,\"0,0\n0,1\n0,2\""), [None]);
    assert_eq!(faults("id,moves,note\n1,U,\"late\nsorry, I was ill, again\""), [None]);
}

#[test]
fn a_long_number_in_json_keeps_its_digits() {
    let sheet = r#"{"id": 20210000000000000001, "moves": ["U", "L"]}"#;
    assert_eq!(answers(sheet, None).unwrap(), ["20210000000000000001: U L"]);
}

/// A workbook of sheets, each a list of cells by their addresses.
fn workbook(sheets: &[&[(&str, &str)]]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: usize, kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="r{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (cells, id) in sheets.iter().zip(1..) {
        let cell = |(at, text): &(&str, &str)| match text.strip_prefix('=') {
            Some(r#""""#) => format!(r#"<c r="{at}" t="str"><f>""</f><v></v></c>"#),
            Some(formula) => format!(r#"<c r="{at}"><f>{formula}</f><v/></c>"#),
            None => format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#),
        };
        let cells: String = cells.iter().map(cell).collect();
        let path = format!("worksheets/sheet{id}.xml");
        add(
            &format!("xl/{path}"),
            format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>"),
        );
        names += &format!(r#"<sheet name="Class {id}" sheetId="{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &path);
    }
    add(
        "_rels/.rels",
        format!("<Relationships>{}</Relationships>", link(1, "officeDocument", "xl/workbook.xml")),
    );
    add("xl/workbook.xml", format!("<workbook><sheets>{names}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_formula_needs_its_stored_value() {
    let sheet = |formula| workbook(&[&[("A1", "S"), ("AB1", formula)]]);
    assert!(read_text(&sheet("=1+1")).unwrap_err().to_string().contains("cell AB1"));
    assert_eq!(read_text(&sheet(r#"="""#)).unwrap().trim(), "S");
}

#[test]
fn a_workbook_is_its_one_filled_sheet() {
    let class = [("B2", "id"), ("C2", "moves"), ("B3", "张，\"三\""), ("C3", "U\nL")];
    let text = read_text(&workbook(&[&[], &class])).unwrap().into_owned();
    assert_eq!(answers(&text, None).unwrap(), ["张，\"三\": U\nL"]);

    let refusal = |bytes: &[u8]| read_text(bytes).unwrap_err();
    assert!(refusal(&workbook(&[&class, &class])).to_string().contains("Class 1, Class 2"));
    assert_eq!(refusal(&workbook(&[&[("XFD1048576", "far")]])).code(), ErrorCode::TooLarge);
    let whole = workbook(&[&class]);
    assert!(refusal(&whole[..whole.len() - 30]).to_string().contains("workbook"));
}

#[test]
fn a_cell_keeps_its_spaces() {
    let answers = Answers::read("name,moves\n  Ann  , UL", None).unwrap();
    assert_eq!(answers.rows[0].cells, ["  Ann  ", " UL"]);
    assert_eq!(answers.parts(&answers.rows[0]), [Some("Ann"), None, None, Some("UL")]);
}
