//! A report as a Word file: Office Open XML in a ZIP archive, with figures that stay sharp at any size.

mod body;
mod emf;
mod text;

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::CompressionMethod;

use self::body::{Body, SCHEMAS};
use super::Report;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

fn content_types() -> String {
    let word = "application/vnd.openxmlformats-officedocument.wordprocessingml";
    format!(
        "<Types xmlns=\"{SCHEMAS}/package/2006/content-types\">\
         <Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\
         <Default Extension=\"xml\" ContentType=\"application/xml\"/><Default Extension=\"emf\" ContentType=\"image/x-emf\"/>\
         <Override PartName=\"/word/document.xml\" ContentType=\"{word}.document.main+xml\"/>\
         <Override PartName=\"/word/settings.xml\" ContentType=\"{word}.settings+xml\"/>\
         <Override PartName=\"/word/styles.xml\" ContentType=\"{word}.styles+xml\"/></Types>"
    )
}

/// Without this, Word opens the file in compatibility mode. Mode 15 is that of Word 2013 and later.
fn settings() -> String {
    format!(
        "<w:settings xmlns:w=\"{SCHEMAS}/wordprocessingml/2006/main\"><w:compat>\
         <w:compatSetting w:name=\"compatibilityMode\" w:uri=\"http://schemas.microsoft.com/office/word\" w:val=\"15\"/>\
         </w:compat></w:settings>"
    )
}

/// Each is its id, its kind and the part that it leads to.
fn relationships(links: impl IntoIterator<Item = (String, &'static str, String)>) -> String {
    let link = |(id, kind, target)| {
        format!(
            "<Relationship Id=\"{id}\" Type=\"{SCHEMAS}/officeDocument/2006/relationships/{kind}\" Target=\"{target}\"/>"
        )
    };
    let links: String = links.into_iter().map(link).collect();
    format!("<Relationships xmlns=\"{SCHEMAS}/package/2006/relationships\">{links}</Relationships>")
}

/// `rawzip` follows each entry with a data descriptor, which LibreOffice 24.8 and later accept only if it is deflated.
fn archive(parts: impl Iterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>, rawzip::Error> {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in parts {
        let (mut entry, config) =
            archive.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(&bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()
}

impl Report {
    /// The report as the content of a `.docx` file, on A4.
    pub fn to_docx(&self) -> Vec<u8> {
        let Body { xml, figures } = Body::of(self.blocks_said_once());
        let images =
            (0..figures.len()).map(|index| (format!("figure{index}"), "image", format!("media/{index}.emf")));
        let parts = ["styles", "settings"].map(|kind| (kind.to_owned(), kind, format!("{kind}.xml")));
        let texts = [
            ("[Content_Types].xml", content_types()),
            (
                "_rels/.rels",
                relationships([("main".to_owned(), "officeDocument", "word/document.xml".to_owned())]),
            ),
            ("word/document.xml", xml),
            ("word/_rels/document.xml.rels", relationships(images.chain(parts))),
            ("word/settings.xml", settings()),
            ("word/styles.xml", include_str!("styles.xml").to_owned()),
        ];
        let texts =
            texts.into_iter().map(|(name, xml)| (name.to_owned(), [DECLARATION, &xml].concat().into_bytes()));
        let media =
            figures.into_iter().enumerate().map(|(index, emf)| (format!("word/media/{index}.emf"), emf));
        archive(texts.chain(media)).expect("a vector takes any write")
    }
}
