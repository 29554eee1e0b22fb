//! Packs the studio into one HTML file. `web/build-studio` runs it.
//!
//! The scripts stay separate modules. An import map gives each of them as a `data:` URL, and gives
//! `standalone/transport.js` in place of the module that talks to the server.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [web, solver, output] = &arguments[..] else {
        bail!("usage: packer WEB_FOLDER SOLVER.wasm OUTPUT.html");
    };
    let page = page(web, solver)?;
    // The page gets its name only once it is whole.
    let unfinished = output.with_added_extension("unfinished");
    fs::write(&unfinished, &page)
        .and_then(|()| fs::rename(&unfinished, output))
        .with_context(|| format!("cannot write {}", output.display()))?;
    println!("Wrote {} ({} kB).", output.display(), page.len() / 1000);
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The server's page, with the text of each file in place of the link to it.
fn page(web: &Path, solver: &Path) -> Result<String> {
    let mut page = read(&web.join("studio/studio.html"))?;
    let mut replace = |old: &str, new: &str| {
        ensure!(page.contains(old), "studio.html no longer has `{old}`");
        page = page.replace(old, new);
        Ok(())
    };
    replace("@@player@@", &read(&web.join("page/player.html"))?)?;
    for sheet in ["page/page.css", "studio/studio.css"] {
        let style = format!("<style>{}</style>", read(&web.join(sheet))?);
        replace(&format!(r#"<link rel="stylesheet" href="/{sheet}">"#), &style)?;
    }
    let scripts = format!(
        "<script type=\"importmap\">{}</script>\n\
         <script type=\"application/json\" id=\"solver\">{}</script>\n\
         <script type=\"module\">import \"studio/main.js\";</script>",
        json!({"imports": modules(web)?}),
        solver_as_json(web, solver)?,
    );
    replace(r#"<script type="module" src="/studio/main.js"></script>"#, &scripts)?;
    Ok(page)
}

/// Each module as a `data:` URL, by a name such as `page/dom.js`.
fn modules(web: &Path) -> Result<BTreeMap<String, String>> {
    let mut modules = BTreeMap::new();
    for folder in ["page", "studio"] {
        for entry in fs::read_dir(web.join(folder))? {
            let file = entry?.file_name();
            let name = format!("{folder}/{}", file.display());
            let path = match name.as_str() {
                "studio/transport.js" => web.join("standalone/transport.js"),
                _ => web.join(&name),
            };
            if path.extension().is_some_and(|extension| extension == "js") {
                // A `data:` URL has no folder for a relative import to start from.
                let source = read(&path)?
                    .replace(r#"from "../"#, r#"from ""#)
                    .replace(r#"from "./"#, &format!(r#"from "{folder}/"#));
                let source = BASE64_STANDARD.encode(source);
                modules.insert(name, format!("data:text/javascript;base64,{source}"));
            }
        }
    }
    Ok(modules)
}

/// The worker's `script`, and the `wasm` of the solver, compressed and in Base64.
fn solver_as_json(web: &Path, solver: &Path) -> Result<String> {
    let mut bound = Bindgen::new()
        .input_path(solver)
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    let script = format!("{}\n{}", bound.js(), read(&web.join("standalone/worker.js"))?);
    let mut compressed = GzEncoder::new(Vec::new(), Compression::best());
    compressed.write_all(&bound.wasm_mut().emit_wasm())?;
    let solver = json!({"script": script, "wasm": BASE64_STANDARD.encode(compressed.finish()?)});
    // With no `<` left in the JSON, nothing in it can end the script element that holds it.
    Ok(solver.to_string().replace('<', "\\u003c"))
}
