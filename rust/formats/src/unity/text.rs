//! The little of Unity's YAML that layers and their `.meta` files need: fields by name, at any depth.

use std::fmt;

/// A field that is missing or makes no sense.
#[derive(Clone, Debug, PartialEq)]
pub struct BadField(pub(super) String);

impl fmt::Display for BadField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Pairs of a name and a value, in order.
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn read(bytes: &[u8]) -> Self {
        let (text, mut fields) = (String::from_utf8_lossy(bytes), Vec::<(String, String)>::new());
        for line in text.trim_start_matches('\u{feff}').split(['\n', '\r']) {
            let line = line.split(" #").next().unwrap_or(line).trim();
            // Unity wraps long lines between braces.
            let open = fields.last_mut().filter(|(_, value)| value.starts_with('{') && !value.ends_with('}'));
            match (open, line.strip_prefix('-').map(str::trim), line.split_once(':')) {
                _ if line.starts_with('#') => {}
                (Some((_, value)), ..) => value.push_str(line),
                (None, Some(item), _) if item.starts_with('{') => fields.push(("-".into(), item.into())),
                (None, _, Some((name, value))) => fields.push((name.trim().into(), value.trim().into())),
                _ => {}
            }
        }
        Self(fields)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.from(name).next().map(|(_, value)| value.trim_matches(['"', '\'']))
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>, BadField> {
        let read = |text| number(text).ok_or_else(|| self.bad(name, "a number such as 0.5"));
        self.text(name).map(read).transpose()
    }

    /// As `{x: 15, y: 15}`.
    pub fn vector<const N: usize>(&self, name: &str) -> Result<Option<[f32; N]>, BadField> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let axes = &["x", "y", "z", "w"][..N];
        let numbers: Option<Vec<f32>> = axes.iter().map(|axis| number(member(text, axis)?)).collect();
        let vector = numbers.and_then(|numbers| numbers.try_into().ok());
        vector.map(Some).ok_or_else(|| self.bad(name, &format!("a number for each of {}", axes.join(", "))))
    }

    /// The GUID of the file that a field refers to, if it does.
    pub fn reference(&self, name: &str) -> Result<Option<String>, BadField> {
        match self.text(name) {
            Some(text) if member(text, "fileID").is_none() => {
                Err(self.bad(name, "a reference such as {fileID: 0}"))
            }
            text => Ok(text.and_then(guid)),
        }
    }

    /// The GUIDs in a list of references.
    pub fn references(&self, name: &str) -> Vec<String> {
        let items = self.from(name).skip(1).take_while(|(name, _)| name == "-");
        items.map(|(_, item)| guid(item).unwrap_or_default()).collect()
    }

    pub fn bad(&self, name: &str, wanted: &str) -> BadField {
        let text: String = self.text(name).unwrap_or_default().chars().take(80).collect();
        BadField(format!("its {name} is \"{text}\", but must be {wanted}"))
    }

    fn from(&self, name: &str) -> impl Iterator<Item = &(String, String)> {
        self.0.iter().skip_while(move |(other, _)| !other.eq_ignore_ascii_case(name))
    }
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}

fn guid(reference: &str) -> Option<String> {
    member(reference, "guid").map(str::to_lowercase)
}

/// A part with no name, as a decimal comma makes, spoils them all.
fn member<'a>(mapping: &'a str, name: &str) -> Option<&'a str> {
    // A second brace means that the first was never closed.
    let parts =
        mapping.strip_prefix('{')?.strip_suffix('}').filter(|inside| !inside.contains('{'))?.split(',');
    let parts: Vec<_> = parts.map(|part| part.split_once(':')).collect::<Option<_>>()?;
    parts.into_iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}
