//! Version catalogs and `gradle.properties`: the files that only define names.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::values::{UNKNOWN, accessor};
use crate::base::text::Span;

pub struct Entry {
    /// As a script spells it, without the catalog's name.
    pub name: String,
    /// A version, `group:artifact:version`, `id:version`, or a bundle's libraries with commas between them.
    pub value: String,
    pub span: Span,
    /// The version or the libraries of the catalog that it refers to.
    pub references: Vec<(String, Span)>,
}

pub fn catalog(source: &str) -> Option<Vec<Entry>> {
    let document = DeValue::Table(DeTable::parse(source).ok()?.into_inner());
    let mut entries: Vec<Entry> = Vec::new();
    for (table, prefix) in
        [("versions", "versions."), ("libraries", ""), ("plugins", "plugins."), ("bundles", "bundles.")]
    {
        for (alias, item) in document.get(table).and_then(|it| it.get_ref().as_table()).into_iter().flatten() {
            let value = match table {
                "versions" => version(item),
                "bundles" => bundle(item, &document),
                _ => coordinates(item, &document),
            };
            entries.push(Entry {
                name: format!("{prefix}{}", accessor(alias.get_ref())),
                value: value.unwrap_or_else(|| UNKNOWN.to_owned()),
                span: Span::new(alias.span().start, item.span().end.max(alias.span().end)),
                references: references(item),
            });
        }
    }
    Some(entries)
}

type Item<'a> = Spanned<DeValue<'a>>;

fn text<'a>(item: &'a Item, key: &str) -> Option<&'a str> {
    item.get_ref().get(key)?.get_ref().as_str()
}

fn references(item: &Item) -> Vec<(String, Span)> {
    let named =
        |prefix, alias: &Item| Some((format!("{prefix}{}", accessor(alias.get_ref().as_str()?)), alias.span().into()));
    let version = item.get_ref().get("version").and_then(|version| named("versions.", version.get_ref().get("ref")?));
    let members = item.get_ref().as_array().into_iter().flat_map(|members| members.iter());
    members.filter_map(|member| named("", member)).chain(version).collect()
}

fn version(item: &Item) -> Option<String> {
    let rich = || ["prefer", "strictly", "require"].iter().find_map(|key| text(item, key));
    item.get_ref().as_str().or_else(rich).map(str::to_owned)
}

fn coordinates(item: &Item, document: &DeValue) -> Option<String> {
    if let Some(whole) = item.get_ref().as_str() {
        return Some(whole.to_owned());
    }
    let name = match text(item, "module").or_else(|| text(item, "id")) {
        Some(name) => name.to_owned(),
        None => format!("{}:{}", text(item, "group")?, text(item, "name")?),
    };
    let Some(written) = item.get_ref().get("version") else { return Some(name) };
    let version = match text(written, "ref") {
        Some(alias) => document.get("versions").and_then(|versions| versions.get_ref().get(alias)).and_then(version),
        None => version(written),
    };
    Some(format!("{name}:{}", version.as_deref().unwrap_or(UNKNOWN)))
}

fn bundle(item: &Item, document: &DeValue) -> Option<String> {
    let library = |alias: &Item| {
        let libraries = document.get("libraries")?.get_ref();
        coordinates(libraries.get(alias.get_ref().as_str()?)?, document)
    };
    let libraries = item.get_ref().as_array()?.iter().map(|alias| library(alias).unwrap_or_else(|| UNKNOWN.to_owned()));
    Some(libraries.collect::<Vec<_>>().join(","))
}

/// The one-line entries of a properties file.
pub fn properties(source: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    let (mut end, mut is_continued) = (0, false);
    for line in source.split_inclusive('\n') {
        end += line.len();
        let rest = line.trim_start_matches(['\u{feff}', ' ', '\t']);
        let (start, entry) = (end - rest.len(), rest.trim_end());
        let is_comment = entry.starts_with(['#', '!']);
        let was_continued = std::mem::replace(&mut is_continued, entry.ends_with('\\') && !is_comment);
        if let Some((name, value)) = entry.split_once(['=', ':', ' ', '\t'])
            && !(is_comment || was_continued || is_continued)
        {
            let value = value.trim_start_matches(['=', ':', ' ', '\t']).to_owned();
            entries.push(Entry {
                name: name.to_owned(),
                value,
                span: Span::new(start, start + entry.len()),
                references: Vec::new(),
            });
        }
    }
    entries
}
