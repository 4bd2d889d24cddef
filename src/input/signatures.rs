//! The kinds of file that are not text, so that each can be refused by its name.

pub(super) const WORKBOOK: &str = "Excel (.xlsx)";

/// Each kind's name, and the bytes that it has at an offset.
const SIGNATURES: [(&str, usize, &[u8]); 20] = [
    ("PNG", 0, b"\x89PNG"),
    ("JPEG", 0, b"\xff\xd8\xff"),
    ("GIF", 0, b"GIF87a"),
    ("GIF", 0, b"GIF89a"),
    ("WebP", 8, b"WEBPVP8"),
    ("TIFF", 0, b"II*\0\x08\0"),
    ("TIFF", 0, b"MM\0*\0\0"),
    ("HEIC", 4, b"ftyphei"),
    ("AVIF", 4, b"ftypavi"),
    ("PDF", 0, b"%PDF-"),
    ("RTF", 0, b"{\\rtf"),
    ("NumPy (.npy)", 0, b"\x93NUMPY"),
    ("Python pickle", 0, b"\x80\x04\x95"),
    ("Python pickle", 0, b"\x80\x05\x95"),
    ("MATLAB (.mat)", 0, b"MATLAB 5.0 MAT"),
    ("HDF5", 0, b"\x89HDF"),
    ("Parquet", 0, b"PAR1\x15"),
    ("SQLite", 0, b"SQLite format 3"),
    ("gzip", 0, b"\x1f\x8b\x08"),
    ("Office 97 (.xls, .doc)", 0, b"\xd0\xcf\x11\xe0"),
];

/// Each kind that is a ZIP archive, and the name of a part that only it has.
const ARCHIVES: [(&str, &[u8]); 4] = [
    (WORKBOOK, b"xl/workbook.xml"),
    ("Word (.docx)", b"word/document.xml"),
    ("OpenDocument", b"application/vnd.oasis.opendocument"),
    ("NumPy (.npz)", b".npy"),
];

pub(super) fn binary_kind(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"PK\x03\x04") {
        let has = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
        return Some(ARCHIVES.iter().find(|(_, part)| has(part)).map_or("ZIP", |&(name, _)| name));
    } else if let [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] = bytes {
        return Some("BMP");
    }
    let has = |offset: usize, signature| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    SIGNATURES.iter().find(|&&(_, offset, signature)| has(offset, signature)).map(|&(name, ..)| name)
}
