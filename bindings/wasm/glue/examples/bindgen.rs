//! Writes the JavaScript glue for the compiled engine: `bindgen ENGINE.wasm FOLDER`.
//!
//! Cargo.lock keeps this at the version of wasm-bindgen, which an installed command would not be. It is an
//! example so that `cargo install --git` finds one binary in the repository.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
