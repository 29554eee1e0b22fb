//! The JSON Schema of puzzle files, made to agree with the reader.

use itertools::Itertools;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::format::PuzzleFile;

/// The JSON Schema (draft 7) of puzzle files, for editors that check TOML.
#[must_use]
pub fn json_schema() -> String {
    let mut schema =
        SchemaSettings::draft07().into_generator().into_root_schema_for::<PuzzleFile>();
    if let Some(Value::Object(keys)) = schema.pointer_mut("/definitions/PieceTable/properties") {
        keys.insert("colour".into(), keys["color"].clone());
    }
    let mut schema = schema.to_value();
    mend(&mut schema);
    schema["not"] = json!({"propertyNames": {"not": {"pattern": spellings(["start", "board"])}}});
    format!("{schema:#}\n")
}

fn mend(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(mend),
        Value::Object(schema) => {
            schema.values_mut().for_each(mend);
            forbid_null(schema);
            allow_any_spelling(schema);
        }
        _ => {}
    }
}

/// TOML has no null, and draft 7 no formats for numbers.
fn forbid_null(schema: &mut Map<String, Value>) {
    schema.remove("format");
    if let Some(Value::Array(types)) = schema.get("type") {
        let real = types.iter().find(|name| *name != "null").cloned();
        schema.insert("type".into(), real.into());
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
}

/// Keys and keywords are offered as they are spelled, and accepted in either letter case.
fn allow_any_spelling(schema: &mut Map<String, Value>) {
    if let Some(Value::Object(keys)) = schema.get("properties") {
        let pattern = |(key, value): (&String, &Value)| (spellings([key.as_str()]), value.clone());
        let patterns: Map<String, Value> = keys.iter().map(pattern).collect();
        schema.insert("patternProperties".into(), patterns.into());
    }
    let one_word = schema.remove("const").map(|word| json!([word]));
    if let Some(Value::Array(words)) = one_word.or_else(|| schema.remove("enum")) {
        let pattern = spellings(words.iter().filter_map(Value::as_str));
        schema.insert("anyOf".into(), json!([{"enum": words}, {"pattern": pattern}]));
    }
}

fn spellings<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let either = |letter: char| match letter {
        '_' => "[-_]".to_owned(),
        _ => format!("[{letter}{}]", letter.to_ascii_uppercase()),
    };
    let mut words = words.into_iter().map(|word| word.chars().map(either).join(""));
    format!(r"^\s*({})\s*$", words.join("|"))
}
