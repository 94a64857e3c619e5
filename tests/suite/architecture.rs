//! The rules of `docs/architecture.md` on what may use what.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree, Visibility};

use crate::support::project::read_files;
use crate::support::tools::repository;

/// The segments of a path such as `crate::text::Span`, or of a module's path from the crate's root.
type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// These are the paths that the file imports or writes out. A re-export is no use.
    used: Vec<ItemPath>,
    /// Each `use`, public or not, binds a name to a path.
    bindings: BTreeMap<String, ItemPath>,
}

struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    fn read() -> Crate {
        let files = read_files(&repository("src"));
        Crate::of(files.iter().map(|(name, text)| (name.as_str(), str::from_utf8(text).unwrap())))
    }

    /// Tests may use anything, so they are left out.
    fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Crate {
        let mut modules = BTreeMap::new();
        for (name, text) in files {
            let Some(name) = name.strip_suffix(".rs") else { continue };
            let path: ItemPath =
                name.split('/').filter(|part| !["mod", "lib"].contains(part)).map(String::from).collect();
            if name != "main" && !path.iter().any(|part| part == "tests") {
                modules.insert(path, Module::parse(text));
            }
        }
        Crate(modules)
    }

    /// Follows a path through modules and re-exports. It gives the last module, and whether an item of that is named.
    fn resolve(&self, from: &ItemPath, path: &[String]) -> Option<(ItemPath, bool)> {
        let mut module = from.clone();
        for (index, segment) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            let binding = self.0[&module].bindings.get(segment).filter(|bound| bound[0] != *segment);
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if let Some(bound) = binding => return self.resolve(&module, &[bound, &path[index + 1..]].concat()),
                // A first segment that is none of these is another crate, or an item of the file itself.
                _ if index == 0 => return None,
                _ => return Some((module, true)),
            }
        }
        Some((module, false))
    }

    /// Gives for each file the others whose items it uses.
    fn dependencies(&self) -> BTreeMap<ItemPath, BTreeSet<ItemPath>> {
        let of = |from: &ItemPath| {
            let targets = self.0[from].used.iter().filter_map(|path| self.resolve(from, path));
            targets.filter(|(module, is_item)| *is_item && module != from).map(|(module, _)| module).collect()
        };
        self.0.keys().map(|module| (module.clone(), of(module))).collect()
    }

    /// Gives each use that lies on a circle.
    fn circular_uses(&self) -> Vec<String> {
        let dependencies = self.dependencies();
        let reaches = |start: &ItemPath, goal: &ItemPath| {
            let (mut met, mut pending) = (BTreeSet::new(), vec![start]);
            while let Some(module) = pending.pop() {
                pending.extend(dependencies[module].iter().filter(|next| met.insert(*next)));
            }
            met.contains(goal)
        };
        let uses = dependencies.iter().flat_map(|(user, used)| used.iter().map(move |used| (user, used)));
        uses.filter(|(user, used)| reaches(used, user)).map(|(user, used)| describe(user, used)).collect()
    }
}

impl Module {
    fn parse(text: &str) -> Module {
        let mut module = Module::default();
        module.visit_file(&syn::parse_file(text).unwrap());
        module
    }

    fn add_use(&mut self, tree: &UseTree, mut path: ItemPath, is_export: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_export);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.add_use(it, path.clone(), is_export));
            }
            UseTree::Glob(_) => return self.used.push(path),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        path.extend((name != "self").then(|| name.to_string()));
        self.bindings.insert(alias.unwrap_or(path.last().unwrap().clone()), path.clone());
        self.used.extend((!is_export).then_some(path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.ident != "tests" {
            visit::visit_item_mod(self, item);
        }
    }
}

fn describe(user: &ItemPath, used: &ItemPath) -> String {
    format!("{} uses {}", user.join("::"), used.join("::"))
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let uses = Crate::read().circular_uses();
    assert!(uses.is_empty(), "{}", uses.join("\n"));
}

#[test]
fn a_circle_is_found_through_re_exports_and_written_paths() {
    let files = [
        ("lib.rs", "mod a;\nmod b;"),
        ("a/mod.rs", "mod inner;\npub use inner::Item;"),
        ("a/inner.rs", "use crate::b;\nfn f() { b::run() }"),
        ("b.rs", "use std::fs;\nuse super::{\n    a::{self, Item},\n};"),
    ];
    assert_eq!(Crate::of(files).circular_uses(), ["a::inner uses b", "b uses a::inner"]);
}

#[test]
fn each_module_uses_only_those_in_the_rows_above_it() {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Module")).take_while(|line| line.starts_with('|'));
    let rows: Vec<&str> = table.map(|row| row.split('|').nth(1).unwrap()).collect();
    let row_of = |module: &String| {
        let row = rows.iter().position(|names| names.contains(&format!("`{module}`")));
        row.unwrap_or_else(|| panic!("the table lacks `{module}`"))
    };
    for (user, used) in Crate::read().dependencies() {
        // The crate's root stands above all modules.
        let Some(from) = user.first() else { continue };
        for to in used.iter().map(|path| &path[0]).filter(|to| *to != from) {
            assert!(row_of(to) < row_of(from), "{} uses {to}", user.join("::"));
        }
    }
}

#[test]
fn the_proof_uses_nothing_of_what_it_checks() {
    for (user, used) in Crate::read().dependencies().iter().filter(|(user, _)| user.starts_with(&["verify".into()])) {
        let is_checker = user.get(1).is_some_and(|part| part == "proof");
        for path in used {
            assert!(!["handlers", "rules", "render"].contains(&&*path[0]), "{}", describe(user, path));
            assert!(!is_checker || path[0] == "verify", "{}", describe(user, path));
        }
    }
}

#[test]
fn the_core_opens_no_file_and_starts_no_program() {
    let core = ["config", "java", "handlers", "rules", "render", "expand"];
    let source = Crate::read();
    for (user, module) in source.0.iter().filter(|(path, _)| path.first().is_some_and(|it| core.contains(&&**it))) {
        for path in &module.used {
            let is_forbidden = |part: &String| ["fs", "process", "git", "write", "snapshot"].contains(&&**part);
            assert!(!path.iter().any(is_forbidden), "{}", describe(user, path));
        }
    }
}
