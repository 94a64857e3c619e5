//! Resolves written names through the file's imports and declarations.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Environment;
use super::imports::Header;
use super::tokens::Tokens;
use crate::model::Import;

const INFERRED_TYPES: [&str; 3] = ["lombok.val", "lombok.var", "lombok.experimental.var"];

pub struct Names<'a> {
    tokens: &'a Tokens<'a>,
    header: &'a Header,
    environment: &'a Environment<'a>,
    single_imports: FxHashMap<&'a str, &'a Import>,
    wildcards: Vec<&'a Import>,
    declared: FxHashMap<&'a str, Vec<Declaration>>,
}

/// A type that the file declares.
struct Declaration {
    /// The tokens among which its simple name means it.
    scope: Range<usize>,
    is_annotation: bool,
}

/// What an annotation's name means.
pub struct Meaning {
    pub names: Vec<String>,
    /// Whether Lombok acts on it, or a team's config has us do so.
    pub is_lombok: bool,
    /// Whether it is still there without Lombok. Lombok resolves names in its own way, so that it
    /// now and then acts on someone else's annotation, or overlooks its own.
    pub is_foreign: bool,
}

impl<'a> Names<'a> {
    pub fn new(tokens: &'a Tokens<'a>, header: &'a Header, environment: &'a Environment<'a>) -> Names<'a> {
        let (wildcards, singles): (Vec<_>, Vec<_>) = header.imports.iter().partition(|import| import.is_wildcard);
        let single_imports = singles.into_iter().map(|import| (import.simple_name(), import)).collect();
        Names { tokens, header, environment, single_imports, wildcards, declared: declared_types(tokens) }
    }

    /// Resolves the annotation whose name is in `range`.
    pub fn annotation(&self, range: Range<usize>) -> Meaning {
        let written = self.tokens.joined(range.clone());
        let first = self.tokens.text(range.start);
        let declaration = self.declaration(first, range.start);
        let foreign = |names: Vec<String>| Meaning { names, is_lombok: false, is_foreign: true };
        if let Some(name) = self.own_annotation(first, &written, declaration) {
            return Meaning { names: vec![name.clone()], is_lombok: true, is_foreign: false };
        }
        if let Some(name) = self.exact_name(first, &written) {
            if name.split('.').next() != Some("lombok") {
                return foreign(vec![name, written]);
            }
            let current = (self.environment.lombok_annotation)(&name).map_or(name, str::to_owned);
            let is_foreign = first == written && declaration.is_some_and(|own| own.is_annotation);
            return Meaning { names: vec![current], is_lombok: true, is_foreign };
        }
        if declaration.is_some() {
            return foreign(vec![written]);
        }
        for import in self.wildcards.iter().filter(|import| import.is_lombok()) {
            let Some(name) = (self.environment.lombok_annotation)(&format!("{}.{written}", import.path)) else {
                continue;
            };
            let is_lombok = !import.is_static && !self.is_member_of_annotated_class(first, range.end);
            let names = if is_lombok { vec![name.to_owned()] } else { Vec::new() };
            return Meaning { names, is_lombok, is_foreign: self.environment.siblings.contains(first) };
        }
        let packages = self.wildcards.iter().filter(|import| !import.is_static).map(|import| import.path.as_str());
        let packages =
            packages.chain([self.header.package.as_str(), "java.lang"]).filter(|package| !package.is_empty());
        let mut names: Vec<String> = packages.map(|package| format!("{package}.{written}")).collect();
        names.push(written);
        foreign(names)
    }

    /// The name that one of the team's own annotations acts under. These are resolved as Java does it.
    fn own_annotation(&self, first: &str, written: &str, declaration: Option<&Declaration>) -> Option<&'a String> {
        let own = self.environment.own_annotations?;
        let within = |package: &str| own.get(format!("{package}.{written}").trim_start_matches('.'));
        let package = self.header.package.as_str();
        if declaration.is_some() {
            let outer = self.declared.keys().map(|outer| format!("{package}.{outer}"));
            return within(package).or_else(|| outer.filter_map(|outer| within(&outer)).min());
        }
        if let Some(name) = self.exact_name(first, written) {
            return own.get(&name);
        }
        let mut wildcards = self.wildcards.iter().filter(|_| !self.environment.siblings.contains(first));
        within(package).or_else(|| wildcards.find_map(|import| within(&import.path)))
    }

    /// The qualified name of `written`, if it is qualified or a single import gives it.
    fn exact_name(&self, first: &str, written: &str) -> Option<String> {
        match self.single_imports.get(first) {
            Some(import) => Some(format!("{}{}", import.path, &written[first.len()..])),
            None => (first != written && first.starts_with(char::is_lowercase)).then(|| written.to_owned()),
        }
    }

    fn declaration(&self, name: &str, at: usize) -> Option<&Declaration> {
        self.declared.get(name)?.iter().find(|declaration| declaration.scope.contains(&at))
    }

    /// Lombok lets a class's member types hide a wildcard import in the annotations on that class.
    fn is_member_of_annotated_class(&self, name: &str, after: usize) -> bool {
        let tokens = self.tokens;
        self.declared.contains_key(name) && {
            let body = tokens.top_level(after..tokens.len()).find(|&index| matches!(tokens.text(index), "{" | ";"));
            body.is_some_and(|body| self.declaration(name, body).is_some())
        }
    }

    /// What `word` means at the token `index`, if it is the simple name of something of Lombok's.
    /// Under a wildcard import, only the given `members` of each package or class are looked for.
    pub fn lombok_name(&self, word: &str, index: usize, members: impl Fn(&str, &str) -> bool) -> Option<String> {
        let name = match self.single_imports.get(word) {
            Some(import) => import.is_lombok().then(|| import.path.clone())?,
            None => {
                let import = self.wildcards.iter().find(|import| import.is_lombok() && members(&import.path, word))?;
                (!self.environment.siblings.contains(word)).then(|| format!("{}.{word}", import.path))?
            }
        };
        self.declaration(word, index).is_none().then_some(name)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.declared.contains_key(name)
    }

    pub fn is_lombok_annotation(&self, name: &str) -> bool {
        (self.environment.lombok_annotation)(name).is_some()
    }

    /// The end of Lombok's `val` or `var`, if one starts at `index` and declares a variable.
    pub fn inferred_type(&self, index: usize) -> Option<usize> {
        let tokens = self.tokens;
        let word = tokens.text(index);
        if !matches!(word, "val" | "var" | "lombok") || tokens.previous(index) == "." {
            return None;
        }
        let end = tokens.name_end(index);
        if !tokens.is_word(end) || matches!(tokens.text(end), "instanceof" | "extends" | "implements") {
            return None;
        }
        let is_member = |package: &str, word: &str| {
            INFERRED_TYPES.contains(&format!("{package}.{word}").as_str())
                && !(word == "var" && self.environment.var_is_keyword)
        };
        let name = if end > index + 1 { tokens.joined(index..end) } else { self.lombok_name(word, index, is_member)? };
        INFERRED_TYPES.contains(&name.as_str()).then_some(end)
    }
}

fn declared_types<'a>(tokens: &'a Tokens) -> FxHashMap<&'a str, Vec<Declaration>> {
    let mut declared: FxHashMap<&str, Vec<Declaration>> = FxHashMap::default();
    let mut blocks = Vec::new();
    for index in 0..tokens.len() {
        if tokens.is(index, b'{') {
            blocks.push((index..tokens.partner(index), opens_type_body(tokens, index)));
        } else if tokens.is(index, b'}') {
            blocks.pop();
        } else if tokens.is_word(index) && tokens.declares_type(index) {
            // A member type is known in all of its class, and a local one only from its declaration on.
            let scope = match blocks.last() {
                Some((body, true)) => body.clone(),
                Some((block, false)) => index..block.end,
                None => 0..tokens.len(),
            };
            let is_annotation = tokens.previous(index) == "@";
            declared.entry(tokens.text(index + 1)).or_default().push(Declaration { scope, is_annotation });
        }
    }
    declared
}

fn opens_type_body(tokens: &Tokens, brace: usize) -> bool {
    let before = |&index: &usize| match tokens.is(index, b')') {
        true => tokens.partner(index).checked_sub(1),
        false => index.checked_sub(1),
    };
    let is_in_header = |&index: &usize| !matches!(tokens.text(index), ";" | "{" | "}" | "(" | "-");
    let mut header = std::iter::successors(brace.checked_sub(1), before).take_while(is_in_header);
    header.any(|index| tokens.declares_type(index) || tokens.text(index) == "new")
}
