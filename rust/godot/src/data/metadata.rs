//! A map's metadata as the JSON that files hold. No object or script gets in or out.

use godot::classes::Json;
use godot::global::Error as Code;
use godot::prelude::*;
use highground_core::{Error, Result};

/// The editor loads the script that this metadata names.
const SCRIPT_KEY: &str = "_custom_type_script";

/// Empty if there is none.
pub fn to_json(object: &Object) -> Result<String> {
    let mut metadata = VarDictionary::new();
    for key in object.get_meta_list().iter_shared().filter(|key| *key != SCRIPT_KEY) {
        let value = object.get_meta(&key);
        if holds_object(&value, 0) {
            let name = format_args!("an object under \"{key}\"");
            return Err(Error::invalid("the metadata", name, "plain data in this kind of file"));
        }
        metadata.set(&GString::from(&key), &value);
    }
    let json = || Json::stringify_ex(&Json::from_native(&metadata.to_variant())).full_precision(true).done();
    Ok(if metadata.is_empty() { String::new() } else { json().to_string() })
}

/// `to_native` makes no objects, and loads no scripts, unless it is told to.
pub fn from_json(json: &str) -> Option<Vec<(StringName, Variant)>> {
    if json.is_empty() {
        return Some(Vec::new());
    }
    let mut parser = Json::new_gd();
    (parser.parse(json) == Code::OK).then_some(())?;
    let written = parser.get_data().try_to::<VarDictionary>().ok()?;
    // A person would write plain JSON, with none of Godot's types.
    let is_typed = written.get("type") == Some("Dictionary".to_variant());
    if is_typed && names_a_class(&written.to_variant()) {
        return None;
    }
    let entries = if is_typed { Json::to_native(&written.to_variant()).try_to().ok()? } else { written };
    let name = |key: Variant| {
        key.try_to::<GString>().ok().filter(|it| it.is_valid_identifier() && *it != SCRIPT_KEY)
    };
    entries.iter_shared().map(|(key, value)| Some((StringName::from(&name(key)?), value))).collect()
}

/// Anything nested without end counts too.
fn holds_object(value: &Variant, depth: usize) -> bool {
    let inner = |item: Variant| depth > 64 || holds_object(&item, depth + 1);
    match value.get_type() {
        VariantType::OBJECT | VariantType::CALLABLE | VariantType::SIGNAL | VariantType::RID => true,
        VariantType::ARRAY => value.try_to::<AnyArray>().is_ok_and(|items| items.iter_shared().any(inner)),
        VariantType::DICTIONARY => {
            ["keys", "values"].into_iter().any(|method| inner(value.call(method, &[])))
        }
        _ => false,
    }
}

/// Whether JSON asks for an object or a script, of which `to_native` would complain in its own words.
fn names_a_class(json: &Variant) -> bool {
    if let Ok(fields) = json.try_to::<VarDictionary>() {
        let is_class = |key: Variant| key.to_string() == "props" || key.to_string().ends_with("_script");
        return fields.iter_shared().any(|(key, value)| is_class(key) || names_a_class(&value));
    }
    json.try_to::<VarArray>().is_ok_and(|items| items.iter_shared().any(|item| names_a_class(&item)))
}
