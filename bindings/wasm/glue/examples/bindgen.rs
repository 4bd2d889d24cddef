//! Makes a compiled module ready for the page: `bindgen MODULE.wasm FOLDER NAME` writes its JavaScript glue as
//! `NAME.js`, and the module itself as `NAME.wasm.gz`.
//!
//! Cargo.lock keeps this at the version of wasm-bindgen, which an installed command would not be. It is an
//! example so that `cargo install --git` finds one binary in the repository.

use std::error::Error;
use std::fs;

use libdeflater::{CompressionLvl, Compressor};

/// Many hosts do not compress WebAssembly, and no one compresses an attachment. libdeflate's best level comes near
/// Zopfli in a small part of its time.
fn gzip(content: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut packed = vec![0; compressor.gzip_compress_bound(content.len())];
    let length = compressor.gzip_compress(content, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER NAME".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    let bound = fs::read(format!("{folder}/{name}_bg.wasm"))?;
    Ok(fs::write(format!("{folder}/{name}.wasm.gz"), gzip(&bound)?)?)
}
